package io.magicdiv.offline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.magicdiv.core.scan.ClassScan;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;

class OfflineRewriterTest extends OfflineFixture {
  @Test
  void keepsEverythingOfAnArchiveButItsDividingClasses() throws Exception {
    byte[] library = zip(List.of(new Entry("L.class", dividing)));
    List<Entry> entries =
        List.of(
            new Entry("META-INF/MANIFEST.MF", "Multi-Release: true\n".getBytes(UTF_8)),
            new Entry("z é/", new byte[0]),
            new Entry("z é/Größe .class", dividing),
            new Entry("META-INF/versions/11/A.class", dividing, ZipEntry.STORED),
            new Entry("WEB-INF/lib/stored.jar", library, ZipEntry.STORED),
            new Entry("lib/deflated.jar", library),
            new Entry("notes.txt", TEXT));
    Path out = rewrite(file("app.war", zip(entries)));

    try (ZipFile zip = new ZipFile(out.toFile())) {
      assertThat(zip.getComment()).isEqualTo("a comment");
      assertThat(zip.stream().map(entry -> entry.getName() + entry.getMethod()))
          .containsExactlyElementsOf(
              entries.stream().map(entry -> entry.name() + entry.method()).toList());
      assertThat(zip.stream().map(ZipEntry::getLastModifiedTime)).containsOnly(LONG_AGO);
    }
    Map<String, byte[]> contents = unzip(Files.readAllBytes(out));
    assertThat(contents.get("notes.txt")).isEqualTo(TEXT);
    assertThat(
            Stream.of(
                contents.get("z é/Größe .class"),
                contents.get("META-INF/versions/11/A.class"),
                unzip(contents.get("WEB-INF/lib/stored.jar")).get("L.class"),
                unzip(contents.get("lib/deflated.jar")).get("L.class")))
        .allSatisfy(bytes -> assertThat(ClassScan.of(bytes).marked()).isTrue());
    assertThat(summary).hasToString("Rewrote 4 of 4 divisions, in 4 of 4 classes.");
  }

  @Test
  void givesTheSameBytesAgainAndLeavesItsOutputAlone() throws IOException {
    Path in = file("a.jar", zip(List.of(new Entry("A.class", dividing))));
    byte[] first = Files.readAllBytes(rewrite(in));
    assertThat(first).isNotEqualTo(Files.readAllBytes(in));
    rewrite(in, in);
    assertThat(in).hasBinaryContent(first);
    assertThat(rewrite(in)).hasBinaryContent(first);
  }

  @Test
  void keepsALaunchScriptAndTheRunBit() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes("#!/bin/sh\nexec java -jar $0\n".getBytes(UTF_8));
    bytes.writeBytes(zip(List.of(new Entry("A.class", dividing))));
    Path in = file("app", bytes.toByteArray());
    assertThat(in.toFile().setExecutable(true)).isTrue();
    Path out = rewrite(in);
    assertThat(out)
        .isExecutable()
        .content(ISO_8859_1)
        .startsWith("#!/bin/sh\nexec java -jar $0\nPK");
    try (ZipFile zip = new ZipFile(out.toFile())) {
      assertThat(ClassScan.of(zip.getInputStream(zip.getEntry("A.class")).readAllBytes()).marked())
          .isTrue();
    }
  }

  @Test
  void writesZip64WhenThereAreManyEntries() throws IOException {
    List<Entry> entries =
        new ArrayList<>(
            IntStream.range(0, 66_000)
                .mapToObj(i -> new Entry("f" + i, TEXT, ZipEntry.STORED))
                .toList());
    entries.add(new Entry("A.class", dividing));
    try (ZipFile zip = new ZipFile(rewrite(file("big.jar", zip(entries))).toFile())) {
      assertThat(zip.size()).isEqualTo(66_001);
      assertThat(zip.getEntry("A.class").getSize()).isGreaterThan(dividing.length);
    }
  }

  @Test
  void passesASignedArchiveThroughWhole() throws IOException {
    Path in =
        file(
            "signed.jar",
            zip(List.of(new Entry("META-INF/ME.SF", TEXT), new Entry("A.class", dividing))));
    assertThat(rewrite(in)).hasSameBinaryContentAs(in);
    assertThat(warnings).containsExactly(in + ": signed; left unchanged");
  }

  @Test
  void copiesAndReportsWhatItCannotRead() throws IOException {
    byte[] cut = Arrays.copyOf(dividing, 100);
    byte[] future = dividing.clone();
    future[7] = 120;
    Path in =
        file(
            "a.jar",
            zip(
                List.of(
                    new Entry("Cut.class", cut),
                    new Entry("New.class", future),
                    new Entry("no.jar", TEXT),
                    new Entry("A.class", dividing))));
    assertThat(unzip(Files.readAllBytes(rewrite(in))))
        .containsEntry("Cut.class", cut)
        .containsEntry("New.class", future)
        .containsEntry("no.jar", TEXT);
    assertThat(warnings)
        .map(line -> line.replaceAll(".*!/|:.*", ""))
        .containsExactly("Cut.class", "New.class", "no.jar");
  }

  @Test
  void aBadInputLeavesTheOutputAsItWas() throws IOException {
    byte[] whole = zip(List.of(new Entry("A.class", dividing)));
    byte[] deep = whole;
    for (int level = 0; level < 8; level++) {
      deep = zip(List.of(new Entry("inner.jar", deep)));
    }
    Map<Path, String> causes =
        Map.of(
            directory.resolve("missing.jar"), "no such file",
            file("cut.jar", Arrays.copyOf(whole, whole.length - 30)), "truncated",
            file("Cut.class", Arrays.copyOf(dividing, 100)), "truncated",
            file("deep.jar", deep), "limit of 8 archives",
            file("huge.jar", zip(List.of(new Entry("A.class", new byte[33 << 20])))),
                "limit of 32 MB");
    Path out = file("out", TEXT);
    causes.forEach(
        (in, cause) ->
            assertThatThrownBy(() -> rewrite(in, out))
                .hasMessageStartingWith(in.toString())
                .hasMessageContaining(cause));
    assertThat(out).hasBinaryContent(TEXT);
    assertThat(directory).isDirectoryNotContaining("glob:**.tmp");
  }

  @Test
  void refusesAnArchiveThatDeclaresTooMuchWithoutUnpackingIt() throws IOException {
    Path in = directory.resolve("bomb.jar");
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(in)) {
      ZipArchiveEntry entry = new ZipArchiveEntry("inner.jar");
      entry.setMethod(ZipEntry.DEFLATED);
      entry.setSize(17L << 30);
      entry.setCompressedSize(TEXT.length);
      entry.setCrc(0);
      zip.addRawArchiveEntry(entry, new ByteArrayInputStream(TEXT));
    }
    assertThatThrownBy(() -> rewrite(in)).hasMessageContaining("limit of 16 GB");
  }

  @Test
  void mirrorsADirectoryEvenIntoItself() throws Exception {
    Path in = Files.createDirectories(directory.resolve("in/p/empty")).getParent().getParent();
    file("in/p/A.class", dividing);
    file("in/p/notes.txt", TEXT);
    for (Path out : List.of(directory.resolve("out"), in.resolve("inside"), in)) {
      rewrite(in, out);
      assertThat(ClassScan.of(Files.readAllBytes(out.resolve("p/A.class"))).marked()).isTrue();
      assertThat(out.resolve("p/notes.txt")).hasBinaryContent(TEXT);
      assertThat(out.resolve("p/empty")).isEmptyDirectory();
    }
    assertThat(in.resolve("inside").toFile().list()).containsExactly("p");
  }
}
