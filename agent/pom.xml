<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.magicdiv</groupId>
    <artifactId>magicdiv-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>magicdiv-agent</artifactId>
  <description>The -javaagent entry.</description>

  <dependencies>
    <dependency>
      <groupId>io.magicdiv</groupId>
      <artifactId>magicdiv-formats</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>magicdiv-agent</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <!-- The agent shares the class path with programs that have their own copies. -->
              <relocations>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>io.magicdiv.agent.shaded.asm</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.gson</pattern>
                  <shadedPattern>io.magicdiv.agent.shaded.gson</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.magicdiv.core</pattern>
                  <shadedPattern>io.magicdiv.agent.shaded.core</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.magicdiv.formats</pattern>
                  <shadedPattern>io.magicdiv.agent.shaded.formats</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Premain-Class>io.magicdiv.agent.Agent</Premain-Class>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
