package io.magicdiv.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RewriteMojoTest {
  @TempDir Path target;
  private final RewriteMojo mojo = new RewriteMojo();
  private Path file;
  private byte[] compiled;

  static class Sample {
    static void divide(int[] values, int d) {
      for (int i = 0; i < values.length; i++) {
        values[i] %= d;
      }
    }
  }

  @BeforeEach
  void compile() throws IOException {
    mojo.classesDirectory = target.resolve("classes").toFile();
    mojo.originalsDirectory = target.resolve("originals").toFile();
    try (InputStream in = getClass().getResourceAsStream("RewriteMojoTest$Sample.class")) {
      compiled = in.readAllBytes();
    }
    file =
        Files.write(
            Files.createDirectories(target.resolve("classes/p")).resolve("Sample.class"), compiled);
  }

  private byte[] build() throws Exception {
    mojo.execute();
    return Files.readAllBytes(file);
  }

  @Test
  void aRebuildWithoutCleanFollowsTheCurrentSettings() throws Exception {
    byte[] rewritten = build();
    FileTime written = Files.getLastModifiedTime(file);
    assertThat(rewritten).isNotEqualTo(compiled).isEqualTo(build());
    assertThat(Files.getLastModifiedTime(file)).isEqualTo(written);
    mojo.check = true;
    assertThat(new String(build(), ISO_8859_1)).contains("check failed");
    mojo.check = false;
    assertThat(build()).isEqualTo(rewritten);
    mojo.skip = true;
    assertThat(build()).isEqualTo(compiled);
  }

  @Test
  void aRecompiledClassWinsOverTheKeptOriginal() throws Exception {
    build();
    byte[] recompiled = compiled.clone();
    recompiled[5] = 1;
    Files.write(file, recompiled);
    assertThat(build()[5]).isEqualTo((byte) 1);
    mojo.excludes = "*";
    assertThat(build()).isEqualTo(recompiled);
  }

  @Test
  void skipsAMissingDirectoryAndNamesAMissingProfile() throws Exception {
    mojo.profile = target.resolve("absent.json").toFile();
    assertThatThrownBy(mojo::execute)
        .hasMessageEndingWith("absent.json: no such file or directory");
    mojo.classesDirectory = target.resolve("absent").toFile();
    assertThat(build()).isEqualTo(compiled);
  }
}
