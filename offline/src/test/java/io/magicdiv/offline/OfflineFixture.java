package io.magicdiv.offline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.magicdiv.core.ClassFilter;
import io.magicdiv.core.Settings;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A directory, a class that divides, and ways to pack and rewrite it. */
abstract class OfflineFixture {
  static final FileTime LONG_AGO = FileTime.from(Instant.parse("2001-02-03T04:05:06Z"));
  static final byte[] TEXT = "some text, some text".getBytes(UTF_8);

  @TempDir Path directory;
  final List<String> warnings = new ArrayList<>();
  final Summary summary = new Summary(warnings::add);
  byte[] dividing;

  static class Sample {
    static void divide(int[] values, int d) {
      for (int i = 0; i < values.length; i++) {
        values[i] /= d;
      }
    }
  }

  record Entry(String name, byte[] contents, int method) {
    Entry(String name, byte[] contents) {
      this(name, contents, ZipEntry.DEFLATED);
    }
  }

  @BeforeEach
  void readSample() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("OfflineFixture$Sample.class")) {
      dividing = in.readAllBytes();
    }
  }

  Path file(String name, byte[] contents) throws IOException {
    return Files.write(directory.resolve(name), contents);
  }

  Path rewrite(Path in) throws IOException {
    return rewrite(in, directory.resolve("out.jar"));
  }

  Path rewrite(Path in, Path out) throws IOException {
    Settings settings = Settings.of(Target.hotSpot(17, Architecture.X86_64));
    try (OfflineRewriter rewriter =
        new OfflineRewriter(new ClassStep(settings, ClassFilter.ALL, summary))) {
      rewriter.rewrite(in, out);
    }
    return out;
  }

  static byte[] zip(List<Entry> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.setComment("a comment");
      for (Entry entry : entries) {
        CRC32 checksum = new CRC32();
        checksum.update(entry.contents);
        ZipEntry header = new ZipEntry(entry.name).setLastModifiedTime(LONG_AGO);
        header.setMethod(entry.method);
        header.setSize(entry.contents.length);
        header.setCrc(checksum.getValue());
        zip.putNextEntry(header);
        zip.write(entry.contents);
      }
    }
    return bytes.toByteArray();
  }

  /** Reads the local headers, and checks each size and checksum. */
  static Map<String, byte[]> unzip(byte[] archive) throws IOException {
    Map<String, byte[]> contents = new HashMap<>();
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        contents.put(entry.getName(), zip.readAllBytes());
      }
    }
    return contents;
  }
}
