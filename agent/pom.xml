<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.magicdiv</groupId>
    <artifactId>magicdiv-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>magicdiv-agent</artifactId>
  <description>The -javaagent entry.</description>

  <properties>
    <module.name>io.magicdiv.agent</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.magicdiv</groupId>
      <artifactId>magicdiv-formats</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>magicdiv-agent</finalName>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>${maven.multiModuleProjectDirectory}</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>LICENSE</include>
          <include>licenses/ASM.txt</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <filters combine.children="append">
                <filter>
                  <artifact>io.magicdiv:magicdiv-agent</artifact>
                  <excludes>
                    <exclude>io/magicdiv/agent/hook/Stable.class</exclude>
                    <exclude>io/magicdiv/agent/hook/*Inline.class</exclude>
                    <exclude>io/magicdiv/agent/hook/Hidden.class</exclude>
                  </excludes>
                </filter>
              </filters>
              <!-- The hooks go where every loader finds them. The rest moves out of the way of programs
                   that have their own copies on the class path. -->
              <relocations>
                <relocation>
                  <pattern>io.magicdiv.agent.hook.MagicDiv</pattern>
                  <shadedPattern>java.lang.MagicDiv</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.magicdiv.agent.hook.Stable</pattern>
                  <shadedPattern>jdk.internal.vm.annotation.Stable</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.magicdiv.agent.hook.ForceInline</pattern>
                  <shadedPattern>jdk.internal.vm.annotation.ForceInline</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.magicdiv.agent.hook.DontInline</pattern>
                  <shadedPattern>jdk.internal.vm.annotation.DontInline</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.magicdiv.agent.hook.Hidden</pattern>
                  <shadedPattern>jdk.internal.vm.annotation.Hidden</shadedPattern>
                </relocation>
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
