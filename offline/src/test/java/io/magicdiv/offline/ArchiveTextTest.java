package io.magicdiv.offline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names and comments keep their bytes. */
class ArchiveTextTest extends OfflineFixture {
  @Test
  void keepsBackslashesInNames() throws IOException {
    List<Entry> entries =
        List.of(
            new Entry("conf\\app.txt", TEXT),
            new Entry("conf/app.txt", new byte[1]),
            new Entry("conf\\stored.txt", TEXT, ZipEntry.STORED),
            new Entry("p\\A.class", dividing));
    Path out = rewrite(file("a.jar", zip(entries)));
    try (ZipFile zip = new ZipFile(out.toFile())) {
      assertThat(zip.stream().map(entry -> entry.getName() + entry.getMethod()))
          .isEqualTo(entries.stream().map(entry -> entry.name() + entry.method()).toList());
    }
    Map<String, byte[]> contents = unzip(Files.readAllBytes(out));
    assertThat(contents)
        .containsEntry("conf\\app.txt", TEXT)
        .containsEntry("conf\\stored.txt", TEXT);
    assertThat(contents.get("p\\A.class")).hasSizeGreaterThan(dividing.length);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ISO-8859-1", "UTF-8", "Shift_JIS"})
  void keepsNamesAndCommentsInAnyEncoding(Charset charset) throws IOException {
    Path in = directory.resolve("a.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(in), charset)) {
      zip.setComment("§ archive");
      for (String name : List.of("§.class", "§.bin")) {
        ZipEntry entry = new ZipEntry(name);
        entry.setComment("§ entry");
        zip.putNextEntry(entry);
        zip.write(dividing);
      }
    }
    try (ZipFile zip = new ZipFile(rewrite(in).toFile(), charset)) {
      assertThat(zip.getComment()).isEqualTo("§ archive");
      assertThat(zip.stream().map(entry -> entry.getName() + entry.getComment()))
          .containsExactly("§.class§ entry", "§.bin§ entry");
      assertThat(zip.getEntry("§.class").getSize()).isGreaterThan(dividing.length);
    }
  }

  @Test
  void keepsALatin1CommentBesideUtf8Names() throws IOException {
    String text = new String(zip(List.of(new Entry("é.class", dividing))), ISO_8859_1);
    Path out = rewrite(file("a.jar", text.replace("a comment", "à comment").getBytes(ISO_8859_1)));
    assertThat(out).content(ISO_8859_1).endsWith("à comment");
    assertThat(unzip(Files.readAllBytes(out)).get("é.class")).hasSizeGreaterThan(dividing.length);
  }

  @Test
  void keepsUtf8NamesWhenOnlySomeAreFlagged() throws IOException {
    Path out = rewrite(partlyFlagged(new String("é.txt".getBytes(UTF_8), ISO_8859_1)));
    assertThat(unzip(Files.readAllBytes(out))).containsOnlyKeys("é.txt", "π.class");
  }

  @Test
  void refusesToRenameAnEntry() {
    assertThatThrownBy(() -> rewrite(partlyFlagged("é.txt")))
        .hasMessageEndingWith("the name of the entry é.txt is not UTF-8");
  }

  private Path partlyFlagged(String unflaggedName) throws IOException {
    Path in = directory.resolve("a.jar");
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(in)) {
      zip.setEncoding(ISO_8859_1.name());
      zip.setFallbackToUTF8(true);
      for (String name : List.of(unflaggedName, "π.class")) {
        zip.putArchiveEntry(new ZipArchiveEntry(name));
        zip.write(dividing);
        zip.closeArchiveEntry();
      }
    }
    return in;
  }
}
