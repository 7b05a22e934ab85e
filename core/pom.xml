<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.magicdiv</groupId>
    <artifactId>magicdiv-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>magicdiv-core</artifactId>
  <description>Class bytes in; class bytes and a report out.</description>

  <properties>
    <module.name>io.magicdiv.core</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-analysis</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Compiling in the foreground makes sure that warmed-up code is compiled when it is compared. -->
          <argLine>-XX:-OmitStackTraceInFastThrow -Xbatch</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>mutation</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <parseSurefireConfig>false</parseSurefireConfig>
              <parseSurefireArgLine>false</parseSurefireArgLine>
              <excludedGroups>exhaustive,generated,slow</excludedGroups>
              <jvmArgs>-XX:-OmitStackTraceInFastThrow,-XX:TieredStopAtLevel=1,-XX:+UseSerialGC,-Xmx2g</jvmArgs>
              <outputFormats>HTML,CSV</outputFormats>
              <targetTests>io.magicdiv.*</targetTests>
              <threads>2</threads>
              <mutationThreshold>90</mutationThreshold>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
