<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>packaging</artifactId>
    <version>1</version>
  </parent>
  <artifactId>checks</artifactId>
  <description>Comes last, and tests what the other modules have packaged.</description>
  <properties>
    <sources>src/main/java</sources>
    <argLine>-Dkept=yes</argLine>
  </properties>
  <dependencies>
    <dependency>
      <groupId>example</groupId>
      <artifactId>library</artifactId>
      <version>1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>@{argLine} -Dconfigured=yes</argLine>
        </configuration>
      </plugin>
      <plugin>
        <groupId>io.magicdiv</groupId>
        <artifactId>magicdiv-maven-plugin</artifactId>
        <version>@project.version@</version>
        <executions><execution><goals><goal>prepare-agent</goal></goals></execution></executions>
        <configuration>
          <includes>lib.*, no.Such</includes>
          <dump>${project.build.directory}/dump of ${expected}</dump>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
