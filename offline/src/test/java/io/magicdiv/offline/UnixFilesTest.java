package io.magicdiv.offline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.magicdiv.formats.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class UnixFilesTest extends OfflineFixture {
  private Path in;
  private Path out;

  @BeforeEach
  void fillInput() throws IOException {
    in = directory.resolve("in");
    out = directory.resolve("out");
    Files.createDirectories(in.resolve("p"));
    file("in/p/A.class", dividing);
    file("in/p/a.jar", zip(List.of(new Entry("A.class", dividing))));
    file("in/p/notes.txt", TEXT);
  }

  @Test
  @EnabledIfSystemProperty(named = "user.name", matches = "root")
  void rootKeepsTheOwnerOfWhatItReplaces() throws IOException {
    Map<String, Object> access = Map.of("uid", 1234, "gid", 5678, "mode", 0100640);
    List<Path> files = List.of(in.resolve("p/A.class"), in.resolve("p/a.jar"));
    for (Path file : files) {
      for (String name : access.keySet()) {
        Files.setAttribute(file, "unix:" + name, access.get(name));
      }
    }
    rewrite(in, in);
    assertThat(summary.toString()).startsWith("Rewrote 2 of 2");
    for (Path file : files) {
      assertThat(Files.readAttributes(file, "unix:uid,gid,mode")).isEqualTo(access);
    }
  }

  @Test
  void aNewDirectoryHasTheModesOfTheInput() throws IOException {
    assertModesSurvive(
        Map.of("", 0700, "p", 01770, "p/A.class", 0600, "p/a.jar", 0750, "p/notes.txt", 0640));
  }

  @Test
  void aReadOnlyInputCanBeRewrittenAgain() throws IOException {
    Map<String, Integer> modes =
        Map.of("", 0555, "p", 0500, "p/A.class", 0444, "p/a.jar", 0400, "p/notes.txt", 0444);
    assertModesSurvive(modes);
    assertModesSurvive(modes);
    Path jar = rewrite(in.resolve("p/a.jar"));
    assertThat(rewrite(in.resolve("p/a.jar"))).hasSameBinaryContentAs(out.resolve("p/a.jar"));
    assertThat(mode(jar)).isEqualTo(0400);
  }

  @Test
  void anOldDirectoryKeepsItsMode() throws IOException {
    Files.setAttribute(Files.createDirectory(out), "unix:mode", 0710);
    rewrite(Files.createSymbolicLink(directory.resolve("link"), in), out);
    assertThat(out.resolve("p/notes.txt")).hasBinaryContent(TEXT);
    assertThat(mode(out)).isEqualTo(0710);
  }

  @Test
  @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void neverWaitsForAPipe() throws Exception {
    Path pipe = in.resolve("pipe.jar");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    rewrite(in, out);
    assertThat(out.toFile().list()).containsExactly("p");
    assertThat(warnings).singleElement().asString().startsWith(pipe + ": a pipe");
    assertThatThrownBy(() -> rewrite(pipe)).hasMessage(pipe + ": not a regular file");
    file("out/pipe.jar", TEXT);
    assertThatThrownBy(() -> rewrite(out, in)).hasMessageEndingWith("is in the way");
  }

  @Test
  void finishingLeavesTheWritesOfOthersAlone() throws IOException {
    AtomicFile.write(
        out,
        unfinished -> {
          Files.write(unfinished, TEXT);
          rewrite(in, in);
        });
    assertThat(out).hasBinaryContent(TEXT);
  }

  private void assertModesSurvive(Map<String, Integer> modes) throws IOException {
    for (String name : modes.keySet()) {
      Files.setAttribute(in.resolve(name), "unix:mode", modes.get(name));
    }
    rewrite(in, out);
    for (String name : modes.keySet()) {
      assertThat(mode(out.resolve(name))).as(name).isEqualTo(modes.get(name));
    }
  }

  private static int mode(Path file) throws IOException {
    return (Integer) Files.getAttribute(file, "unix:mode") & 07777;
  }
}
