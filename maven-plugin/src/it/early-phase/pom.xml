<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>early-phase</artifactId>
  <version>1</version>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <groupId>io.magicdiv</groupId>
        <artifactId>magicdiv-maven-plugin</artifactId>
        <version>@project.version@</version>
        <executions><execution><phase>process-classes</phase><goals><goal>rewrite</goal></goals></execution></executions>
      </plugin>
    </plugins>
  </build>
</project>
