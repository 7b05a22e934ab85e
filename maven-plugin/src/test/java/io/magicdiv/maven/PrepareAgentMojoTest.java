package io.magicdiv.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrepareAgentMojoTest {
  private final PrepareAgentMojo mojo = new PrepareAgentMojo();

  @BeforeEach
  void resolveAgent() {
    useAgent("agent.jar");
  }

  private void useAgent(String path) {
    mojo.pluginArtifacts =
        Map.of(PrepareAgentMojo.AGENT, RewriteMojoTest.artifact("jar", Path.of(path)));
  }

  @Test
  void passesEachOptionAfterWhatThePropertyHeld() throws Exception {
    mojo.propertyName = "other";
    mojo.projectProperties.setProperty("other", "-javaagent:jacoco.jar");
    mojo.includes = List.of("a.*, b.*", "c/D.class");
    mojo.excludes = List.of("a.B\n a.C");
    mojo.check = true;
    mojo.verbose = true;
    mojo.profile = new File("p");
    mojo.report = new File("r");
    mojo.dump = new File("d");
    mojo.execute();
    assertThat(mojo.projectProperties)
        .containsOnly(
            Map.entry(
                "other",
                "-javaagent:jacoco.jar -javaagent:agent.jar=includes=a.*:b.*:c/D.class,"
                    + "excludes=a.B:a.C,check=true,verbose=true,profile=p,report=r,dump=d"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"my file", "o'clock", "a \"b\" 'c'"})
  void staysOneArgumentWhateverThePath(String path) throws Exception {
    mojo.record = new File(path);
    mojo.execute();
    assertThat(CommandLineUtils.translateCommandline(mojo.projectProperties.getProperty("argLine")))
        .containsExactly("-javaagent:agent.jar=includes=*,record=" + path);
  }

  @Test
  void skippingLeavesThePropertyDefined() throws Exception {
    mojo.skip = true;
    mojo.execute();
    assertThat(mojo.projectProperties).containsEntry("argLine", "");
  }

  @Test
  void namesWhatTheJvmWouldRefuse() {
    mojo.record = new File("profile.json");
    mojo.check = true;
    assertThatThrownBy(mojo::execute).hasMessageContaining("cannot go with 'check'");
    mojo.record = new File("a,b");
    assertThatThrownBy(mojo::execute).hasMessageContaining("'record' cannot contain a comma");
    useAgent("a=b.jar");
    assertThatThrownBy(mojo::execute).hasMessageContaining("path contains '='");
    assertThat(mojo.projectProperties).isEmpty();
  }
}
