package io.magicdiv.offline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/** Writes an archive that keeps another's launch script, comment and entries' metadata. */
final class ArchiveWriter implements Closeable {
  private final ArchiveReader original;
  private final Charset charset;
  private final ZipArchiveOutputStream zip;

  /** Starts the original's {@linkplain ArchiveReader#resultFile result file}. */
  ArchiveWriter(ArchiveReader original) throws IOException {
    this.original = original;
    // The stream flags all names as UTF-8, or none.
    boolean flagged =
        original.entries().stream()
            .anyMatch(entry -> entry.getGeneralPurposeBit().usesUTF8ForNames());
    charset = flagged ? UTF_8 : ISO_8859_1;
    for (ZipArchiveEntry entry : original.entries()) {
      if (!Arrays.equals(nameOf(entry).getBytes(charset), entry.getRawName())) {
        throw new ZipException("the name of the entry " + entry.getName() + " is not UTF-8");
      }
    }
    byte[] launchScript = original.launchScript();
    zip =
        new ZipArchiveOutputStream(original.resultFile()) {
          @Override
          protected void writeCentralDirectoryEnd() throws IOException {
            // Only the archive's comment is left to write. It has no flag, so keep its bytes.
            setEncoding(ISO_8859_1.name());
            super.writeCentralDirectoryEnd();
          }
        };
    zip.setEncoding(charset.name());
    zip.writePreamble(launchScript);
    zip.setComment(original.comment());
  }

  /** Adds an entry as it is. */
  void copy(ZipArchiveEntry entry) throws IOException {
    String name = nameOf(entry);
    if (name.equals(entry.getName()) && !name.contains("\\")) {
      try (InputStream compressed = original.compressed(entry)) {
        zip.addRawArchiveEntry(entry, compressed);
      }
    } else {
      // A raw copy gets the library's idea of the name, in which backslashes turn into slashes.
      begin(entry);
      original.unpack(entry, zip);
      zip.closeArchiveEntry();
    }
  }

  /** Adds an entry with new contents. */
  void replace(ZipArchiveEntry entry, InputStream contents) throws IOException {
    begin(entry);
    contents.transferTo(zip);
    zip.closeArchiveEntry();
  }

  /** The stream works out the new sizes and checksum, also for a stored entry. */
  private void begin(ZipArchiveEntry entry) throws IOException {
    String exactName = nameOf(entry);
    zip.putArchiveEntry(
        new ZipArchiveEntry(entry) {
          @Override
          public String getName() {
            return exactName;
          }
        });
  }

  private String nameOf(ZipArchiveEntry entry) {
    return new String(entry.getRawName(), charset);
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
