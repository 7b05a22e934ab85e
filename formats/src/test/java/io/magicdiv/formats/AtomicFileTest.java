package io.magicdiv.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  @TempDir Path directory;

  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.writeString(directory.resolve("file"), "old");
    assertThatThrownBy(
            () ->
                AtomicFile.write(
                    file,
                    target -> {
                      Files.writeString(target, "half");
                      throw new IOException("disk full");
                    }))
        .hasMessage(file + ": disk full");
    assertThat(file).hasContent("old");
    assertThat(directory.toFile().list()).containsExactly("file");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void keepsALinkAndThePermissions() throws IOException {
    Path file = Files.writeString(directory.resolve("file"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-x---"));
    Path link = Files.createSymbolicLink(directory.resolve("link"), file);
    AtomicFile.write(link, target -> Files.writeString(target, "new"));
    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("new");
    assertThat(mode(file)).isEqualTo("rwxr-x---");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void neverOpensContentsToMoreUsers() throws IOException {
    Path original = Files.writeString(directory.resolve("original"), "secret");
    Files.setPosixFilePermissions(original, PosixFilePermissions.fromString("rw-r-----"));
    Path copy = directory.resolve("copy");
    AtomicFile.write(
        copy, original, unfinished -> assertThat(mode(unfinished)).isEqualTo("rw-------"));
    assertThat(mode(copy)).isEqualTo("rw-r-----");
    Files.setPosixFilePermissions(original, PosixFilePermissions.fromString("rwxrw-rw-"));
    AtomicFile.write(copy, original, target -> Files.writeString(target, "new"));
    assertThat(mode(copy)).isEqualTo("rwxr-----");
  }

  private static String mode(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  @Test
  void namesWhatIsInTheWay() throws IOException {
    Path file = Files.createFile(directory.resolve("file"));
    assertThatThrownBy(() -> AtomicFile.prepare(directory))
        .hasMessage(directory + ": is a directory");
    assertThatThrownBy(() -> AtomicFile.prepare(file.resolve("below")))
        .hasMessageEndingWith(file + " is in the way");
  }
}
