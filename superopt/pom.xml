<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.magicdiv</groupId>
    <artifactId>magicdiv-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>magicdiv-superopt</artifactId>
  <description>Searches for the shortest branch-free sequence that meets a specification.</description>

  <properties>
    <module.name>io.magicdiv.superopt</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.magicdiv</groupId>
      <artifactId>magicdiv-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
