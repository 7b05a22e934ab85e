package io.magicdiv.offline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.magicdiv.formats.FileProblem;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;

/**
 * An open archive, which may be nested in others. Text that is not flagged as UTF-8 is read as
 * Latin-1, since that keeps every byte.
 */
final class ArchiveReader implements Closeable {
  private static final int MAX_NESTING = 8;
  private static final long MAX_UNPACKED_GIGABYTES = 16;
  private static final Pattern ARCHIVE = Pattern.compile("(?is).*\\.(jar|war|ear)");

  private final String place;
  private final Path file;
  private final Path scratch;
  private final int depth;
  private final AtomicLong unpackedBytes;
  private final String comment;
  private final ZipFile zip;
  private final List<ZipArchiveEntry> entries;

  /** Opens a top-level archive; {@code scratch} takes the nested ones. */
  ArchiveReader(Path file, Path scratch) throws IOException {
    this(file.toString(), file, scratch, 1, new AtomicLong());
  }

  private ArchiveReader(String place, Path file, Path scratch, int depth, AtomicLong unpackedBytes)
      throws IOException {
    if (depth > MAX_NESTING) {
      throw new FileProblem(place, "nested deeper than the limit of " + MAX_NESTING + " archives");
    }
    this.place = place;
    this.file = file;
    this.scratch = scratch;
    this.depth = depth;
    this.unpackedBytes = unpackedBytes;
    comment = commentOf(file);
    zip =
        ZipFile.builder()
            .setPath(file)
            .setCharset(ISO_8859_1)
            .setUseUnicodeExtraFields(false)
            .get();
    entries = Collections.list(zip.getEntries());
  }

  static boolean isArchive(String name) {
    return ARCHIVE.matcher(name).matches();
  }

  /** The JDK's reader is the one that exposes the comment, and it refuses what a JVM would. */
  private static String commentOf(Path archive) throws IOException {
    try (java.util.zip.ZipFile zip = new java.util.zip.ZipFile(archive.toFile(), ISO_8859_1)) {
      return Objects.requireNonNullElse(zip.getComment(), "");
    } catch (ZipException | IllegalArgumentException e) {
      throw new ZipException(
          "not an archive, or a truncated or damaged one (" + e.getMessage() + ")");
    }
  }

  String place() {
    return place;
  }

  String placeOf(ZipArchiveEntry entry) {
    return place + "!/" + new String(entry.getRawName(), UTF_8);
  }

  List<ZipArchiveEntry> entries() {
    return entries;
  }

  /** Returns the comment, with one character for each byte. */
  String comment() {
    return comment;
  }

  /** Returns whatever comes before the first entry. */
  byte[] launchScript() throws IOException {
    long firstEntry =
        entries.stream().mapToLong(ZipArchiveEntry::getLocalHeaderOffset).min().orElse(0);
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(Math.toIntExact(firstEntry));
    }
  }

  /** No entry is read past its declared size, so the declared sizes bound the work. */
  void checkSize() throws FileProblem {
    for (ZipArchiveEntry entry : entries) {
      long total = unpackedBytes.addAndGet(entry.getSize());
      if (total < 0 || total > MAX_UNPACKED_GIGABYTES << 30) {
        throw new FileProblem(
            place, "unpacks to more than the limit of " + MAX_UNPACKED_GIGABYTES + " GB");
      }
    }
  }

  InputStream compressed(ZipArchiveEntry entry) throws IOException {
    return zip.getRawInputStream(entry);
  }

  byte[] readClass(ZipArchiveEntry entry) throws IOException {
    ClassStep.checkSize(placeOf(entry), entry.getSize());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) entry.getSize());
    unpack(entry, bytes);
    return bytes.toByteArray();
  }

  /** Opens an entry as an archive. Close it before opening the next. */
  ArchiveReader nested(ZipArchiveEntry entry) throws IOException {
    Path nested = scratch.resolve("in" + depth);
    // The JDK caches an open archive by its file's identity and time, so start a new file.
    Files.deleteIfExists(nested);
    try (OutputStream out = Files.newOutputStream(nested)) {
      unpack(entry, out);
    }
    return new ArchiveReader(placeOf(entry), nested, scratch, depth + 1, unpackedBytes);
  }

  /** Returns a scratch file that no archive around this one uses. */
  Path resultFile() {
    return scratch.resolve("out" + depth);
  }

  /** Checks the checksum, since writing a new one would hide the damage. */
  void unpack(ZipArchiveEntry entry, OutputStream out) throws IOException {
    CRC32 checksum = new CRC32();
    try (InputStream in = new CheckedInputStream(zip.getInputStream(entry), checksum)) {
      IOUtils.copyLarge(in, out, 0, entry.getSize());
    }
    if (checksum.getValue() != entry.getCrc()) {
      throw new ZipException("wrong checksum");
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
