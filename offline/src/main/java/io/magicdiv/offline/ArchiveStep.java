package io.magicdiv.offline;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.jspecify.annotations.Nullable;

/** Rewrites the classes in an archive and in those nested in it, one entry at a time. */
final class ArchiveStep {
  private static final Pattern SIGNATURE = Pattern.compile("(?i)META-INF/[^/]*\\.SF");

  private final ClassStep classes;
  private final HashedModules hashed;

  ArchiveStep(ClassStep classes, HashedModules hashed) {
    this.classes = classes;
    this.hashed = hashed;
  }

  static boolean isSignature(String name) {
    return SIGNATURE.matcher(name).matches();
  }

  /**
   * Returns whether any class changed. Only then, and if {@code writing}, does the archive's result
   * file hold a usable archive.
   */
  boolean rewrite(ArchiveReader archive, boolean writing) throws IOException {
    Optional<String> seal =
        archive.entries().stream().anyMatch(entry -> isSignature(entry.getName()))
            ? Optional.of("signed")
            : hashed.recorderOf(archive).map(name -> "the module " + name + " records its hash");
    if (seal.isPresent()) {
      classes.observer().untouched(archive.place(), seal.get());
      return false;
    }
    archive.checkSize();
    try (ArchiveWriter writer = writing ? new ArchiveWriter(archive) : null) {
      boolean changed = false;
      for (ZipArchiveEntry entry : archive.entries()) {
        try (InputStream replacement = replacement(archive, entry, writing)) {
          changed |= replacement != null;
          if (writer != null && replacement != null) {
            writer.replace(entry, replacement);
          } else if (writer != null) {
            writer.copy(entry);
          }
        }
      }
      return changed;
    }
  }

  /** Returns the entry's new contents, or null if it stays as it is. */
  private @Nullable InputStream replacement(
      ArchiveReader archive, ZipArchiveEntry entry, boolean writing) throws IOException {
    try {
      if (entry.getName().endsWith(".class")) {
        byte[] rewritten = classes.rewrite(archive.placeOf(entry), archive.readClass(entry));
        return rewritten == null ? null : new ByteArrayInputStream(rewritten);
      }
      if (!ArchiveReader.isArchive(entry.getName())) {
        return null;
      }
      try (ArchiveReader nested = archive.nested(entry)) {
        return rewrite(nested, writing) && writing
            ? Files.newInputStream(nested.resultFile())
            : null;
      }
    } catch (ZipException | EOFException e) {
      classes.observer().untouched(archive.placeOf(entry), String.valueOf(e.getMessage()));
      return null;
    }
  }
}
