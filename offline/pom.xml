<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.magicdiv</groupId>
    <artifactId>magicdiv-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>magicdiv-offline</artifactId>
  <description>Rewrites class files, directories and archives on disk.</description>

  <properties>
    <module.name>io.magicdiv.offline</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.magicdiv</groupId>
      <artifactId>magicdiv-formats</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.28.0</version>
    </dependency>
  </dependencies>
</project>
