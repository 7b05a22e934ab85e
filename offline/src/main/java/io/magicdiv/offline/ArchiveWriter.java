package io.magicdiv.offline;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** Writes an archive that keeps another's launch script, comment and entries' metadata. */
final class ArchiveWriter implements Closeable {
  private final ZipArchiveOutputStream zip;

  ArchiveWriter(Path out, Path original, List<ZipArchiveEntry> entries, String comment)
      throws IOException {
    long firstEntry =
        entries.stream().mapToLong(ZipArchiveEntry::getLocalHeaderOffset).min().orElse(0);
    byte[] launchScript;
    try (InputStream in = Files.newInputStream(original)) {
      launchScript = in.readNBytes(Math.toIntExact(firstEntry));
    }
    zip = new ZipArchiveOutputStream(out);
    zip.writePreamble(launchScript);
    zip.setComment(comment);
  }

  /** Adds an entry from its compressed bytes if {@code raw}, else from new, plain contents. */
  void add(ZipArchiveEntry original, InputStream contents, boolean raw) throws IOException {
    if (raw) {
      zip.addRawArchiveEntry(original, contents);
    } else {
      // The stream works out the new sizes and checksum, also for a stored entry.
      zip.putArchiveEntry(new ZipArchiveEntry(original));
      contents.transferTo(zip);
      zip.closeArchiveEntry();
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
