package io.magicdiv.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.magicdiv.core.scan.ClassScan;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.plugin.logging.SystemStreamLog;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RewriteMojoTest {
  @TempDir Path project;
  private final RewriteMojo mojo = new RewriteMojo();
  private final List<String> log = new ArrayList<>();
  private Path classFile;
  private Path jar;
  private byte[] compiled;

  static class Sample {
    static void divide(int[] values, int d) {
      for (int i = 0; i < values.length; i++) {
        values[i] %= d;
      }
    }
  }

  @BeforeEach
  void compileAndPackage() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("RewriteMojoTest$Sample.class")) {
      compiled = in.readAllBytes();
    }
    Path classes = Files.createDirectories(project.resolve("target/classes"));
    classFile = Files.write(classes.resolve("Sample.class"), compiled);
    jar = pack("target/app.jar");
    mojo.buildDirectory = classes.getParent().toFile();
    mojo.classesDirectory = classes.toFile();
    mojo.artifact = artifact("jar", jar);
    mojo.boundPhase = "package";
    mojo.setLog(
        new SystemStreamLog() {
          @Override
          public void info(CharSequence line) {
            log.add(line.toString());
          }

          @Override
          public void warn(CharSequence line) {
            log.add("warning: " + line);
          }
        });
  }

  @Test
  void rewritesWhatShipsAndNothingElse() throws Exception {
    Path attached = pack("target/app-exec.jar");
    Path named = pack("target/renamed.jar");
    Path tests = pack("target/app-tests.jar");
    Path source = pack("vendor.jar");
    mojo.attachedArtifacts =
        List.of(artifact("jar", attached), artifact("test-jar", tests), artifact("jar", source));
    mojo.archives = List.of(named.toFile());
    assertThat(ClassScan.of(build()).marked()).isTrue();
    assertThat(List.of(classIn(attached), classIn(named))).containsOnly(classIn(jar));
    assertThat(List.of(classIn(tests), classIn(source), Files.readAllBytes(classFile)))
        .containsOnly(compiled);
  }

  @Test
  void refusesAJarThatWasNotPackagedAfresh() throws Exception {
    build();
    for (boolean skip : new boolean[] {false, true}) {
      mojo.skip = skip;
      assertThatThrownBy(this::build)
          .hasMessageContaining("an earlier build rewrote: " + Sample.class.getName());
    }
    pack("target/app.jar");
    assertThat(build()).isEqualTo(compiled);
  }

  @Test
  void evenABuildThatChangesNothingMakesTheNextPackageAfresh() throws Exception {
    Path jarInput =
        Files.createDirectory(project.resolve("target/maven-archiver")).resolve("pom.properties");
    Files.createFile(jarInput);
    mojo.excludes = List.of("*");
    assertThat(build()).isEqualTo(compiled);
    assertThat(jarInput).doesNotExist();
  }

  @Test
  void aSecondExecutionInOneBuildChangesNothing() throws Exception {
    byte[] first = build();
    mojo.execute();
    assertThat(classIn(jar)).isEqualTo(first);
  }

  @Test
  void newerClassesThatAreAlreadyRewrittenShipWithAWarning() throws Exception {
    byte[] newer = build();
    newer[5] = 1;
    Files.write(classFile, newer);
    pack("target/app.jar");
    assertThat(build()).isEqualTo(newer);
    assertThat(log).anyMatch(line -> line.matches("warning: .*already rewritten: .*Sample"));
  }

  @Test
  void refusesWhatTheFirstReleaseLeftBehindEvenWhenSkipped() throws Exception {
    Files.write(classFile, build());
    Files.createDirectory(project.resolve("target/magicdiv-originals"));
    mojo.skip = true;
    assertThatThrownBy(this::build).hasMessageContainingAll("0.1.0 rewrote", "mvn clean");
    Files.write(classFile, compiled);
    pack("target/app.jar");
    assertThat(build()).isEqualTo(compiled);
  }

  @Test
  void warnsOfCheckModeAndOfIdlePatterns() throws Exception {
    mojo.check = true;
    mojo.includes = List.of("io/magicdiv/", "no.Such");
    assertThat(new String(build(), ISO_8859_1)).contains("check failed");
    assertThat(log)
        .filteredOn(line -> line.startsWith("warning: "))
        .containsExactly(
            "warning: the pattern 'no.Such' matched no class",
            "warning: Check mode is slow. Do not ship this build.");
  }

  @Test
  void namesABadSettingAndLeavesTheJar() throws Exception {
    mojo.excludes = List.of("a;b");
    assertThatThrownBy(this::build).hasMessageContaining("can match no class");
    mojo.release = "170";
    assertThatThrownBy(this::build).hasMessageStartingWith("'170' is not a Java release");
    mojo.profile = project.resolve("absent.json").toFile();
    assertThatThrownBy(this::build).hasMessageEndingWith("absent.json: no such file or directory");
    assertThat(classIn(jar)).isEqualTo(compiled);
  }

  @Test
  void havingNothingToRewriteIsAnErrorOnlyBeforePackaging() throws Exception {
    mojo.artifact = artifact("jar", classFile.getParent());
    build();
    mojo.boundPhase = "";
    assertThatThrownBy(this::build).hasMessageEndingWith("Run 'mvn package magicdiv:rewrite'.");
    mojo.artifact = artifact("pom", project.resolve("pom.xml"));
    build();
    assertThat(log).hasSize(2).allMatch(line -> line.startsWith("Skipping, because the project"));
  }

  private byte[] build() throws Exception {
    mojo.setPluginContext(new HashMap<>());
    mojo.execute();
    return classIn(jar);
  }

  private Path pack(String name) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(project.resolve(name)))) {
      zip.putNextEntry(new ZipEntry("Sample.class"));
      Files.copy(classFile, zip);
    }
    return project.resolve(name);
  }

  private static byte[] classIn(Path archive) throws IOException {
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      return zip.getInputStream(zip.getEntry("Sample.class")).readAllBytes();
    }
  }

  static Artifact artifact(String type, Path file) {
    Artifact artifact = new DefaultArtifact("example", "app", "1", null, type, "", null);
    artifact.setFile(file.toFile());
    return artifact;
  }

  @Test
  void aRelativeProfileThatAModuleLacksIsLookedForWhereMavenWasStarted(@TempDir Path module)
      throws IOException {
    RewriteMojo mojo = new RewriteMojo();
    mojo.moduleDirectory = module.toFile();
    mojo.profile = module.resolve("shared.json").toFile();
    mojo.userProperties.setProperty("magicdiv.profile", "shared.json");
    assertThat(mojo.profileFile()).isEqualTo(Path.of("shared.json").toAbsolutePath().toFile());
    Files.createFile(mojo.profile.toPath());
    assertThat(mojo.profileFile()).isEqualTo(mojo.profile);
  }
}
