<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.magicdiv</groupId>
    <artifactId>magicdiv-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>magicdiv-formats</artifactId>
  <description>The files that users keep: reports and profiles.</description>

  <properties>
    <module.name>io.magicdiv.formats</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.magicdiv</groupId>
      <artifactId>magicdiv-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.15.0</version>
    </dependency>
  </dependencies>
</project>
