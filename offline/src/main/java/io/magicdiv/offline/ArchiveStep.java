package io.magicdiv.offline;

import io.magicdiv.formats.FileProblem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Rewrites the classes in an archive and in those nested in it, one entry at a time. */
final class ArchiveStep {
  private static final int MAX_NESTING = 8;
  private static final long MAX_UNPACKED_GIGABYTES = 16;
  private static final Pattern ARCHIVE = Pattern.compile("(?is).*\\.(jar|war|ear)");
  private static final Pattern SIGNATURE = Pattern.compile("(?i)META-INF/[^/]*\\.SF");

  private final ClassStep classes;
  private final Path scratch;
  private long unpackedBytesLeft = MAX_UNPACKED_GIGABYTES << 30;

  /** Creates the step for one top-level archive; {@code scratch} takes the nested ones. */
  ArchiveStep(ClassStep classes, Path scratch) {
    this.classes = classes;
    this.scratch = scratch;
  }

  static boolean isArchive(String name) {
    return ARCHIVE.matcher(name).matches();
  }

  static boolean isSignature(String name) {
    return SIGNATURE.matcher(name).matches();
  }

  /**
   * Returns whether any class changed. Only then does {@code out} hold a usable archive.
   *
   * @param out where to write, or null to look only
   */
  boolean rewrite(String place, Path in, @Nullable Path out, int depth) throws IOException {
    if (depth > MAX_NESTING) {
      throw new FileProblem(place, "nested deeper than the limit of " + MAX_NESTING + " archives");
    }
    String comment = commentOf(in);
    try (ZipFile zip = ZipFile.builder().setPath(in).setUseUnicodeExtraFields(false).get()) {
      List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
      if (entries.stream().anyMatch(entry -> isSignature(entry.getName()))) {
        classes.observer().untouched(place, "signed");
        return false;
      }
      checkLimits(place, entries);
      try (ArchiveWriter writer =
          out == null ? null : new ArchiveWriter(out, in, entries, comment)) {
        boolean changed = false;
        for (ZipArchiveEntry entry : entries) {
          InputStream replacement =
              replacement(place + "!/" + entry.getName(), zip, entry, writer != null, depth);
          changed |= replacement != null;
          try (InputStream contents =
              replacement == null ? zip.getRawInputStream(entry) : replacement) {
            if (writer != null) {
              writer.add(entry, contents, replacement == null);
            }
          }
        }
        return changed;
      }
    }
  }

  /** The JDK's reader is the one that exposes the comment, and it refuses what a JVM would. */
  private static String commentOf(Path archive) throws IOException {
    try (java.util.zip.ZipFile zip = new java.util.zip.ZipFile(archive.toFile())) {
      return Objects.requireNonNullElse(zip.getComment(), "");
    } catch (ZipException | IllegalArgumentException e) {
      throw new ZipException(
          "not an archive, or a truncated or damaged one (" + e.getMessage() + ")");
    }
  }

  /** No entry is read past its declared size, so the declared sizes bound the work. */
  private void checkLimits(String place, List<ZipArchiveEntry> entries) throws FileProblem {
    for (ZipArchiveEntry entry : entries) {
      unpackedBytesLeft -= entry.getSize();
      if (unpackedBytesLeft < 0) {
        throw new FileProblem(
            place, "unpacks to more than the limit of " + MAX_UNPACKED_GIGABYTES + " GB");
      }
      if (entry.getName().endsWith(".class")) {
        ClassStep.checkSize(place + "!/" + entry.getName(), entry.getSize());
      }
    }
  }

  /** Returns the entry's new contents, or null if it stays as it is. */
  private @Nullable InputStream replacement(
      String place, ZipFile zip, ZipArchiveEntry entry, boolean writing, int depth)
      throws IOException {
    try {
      if (entry.getName().endsWith(".class")) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) entry.getSize());
        unpack(zip, entry, bytes);
        byte[] rewritten = classes.rewrite(place, bytes.toByteArray());
        return rewritten == null ? null : new ByteArrayInputStream(rewritten);
      }
      if (!isArchive(entry.getName())) {
        return null;
      }
      Path nested = scratch.resolve("in" + depth);
      Path result = scratch.resolve("out" + depth);
      // The JDK caches an open archive by its file's identity and time, so start a new file.
      Files.deleteIfExists(nested);
      try (OutputStream file = Files.newOutputStream(nested)) {
        unpack(zip, entry, file);
      }
      boolean changed = rewrite(place, nested, writing ? result : null, depth + 1);
      return changed && writing ? Files.newInputStream(result) : null;
    } catch (ZipException | EOFException e) {
      classes.observer().untouched(place, String.valueOf(e.getMessage()));
      return null;
    }
  }

  /** Checks the checksum, since writing a new one would hide the damage. */
  private static void unpack(ZipFile zip, ZipArchiveEntry entry, OutputStream out)
      throws IOException {
    CRC32 checksum = new CRC32();
    try (InputStream in = new CheckedInputStream(zip.getInputStream(entry), checksum)) {
      IOUtils.copyLarge(in, out, 0, entry.getSize());
    }
    if (checksum.getValue() != entry.getCrc()) {
      throw new ZipException("wrong checksum");
    }
  }
}
