package io.magicdiv.offline;

import io.magicdiv.formats.AtomicFile;
import io.magicdiv.formats.FileAccess;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Directories that are being filled. A new one gets its original's mode, and an old one keeps its
 * own; but only on closing, since that mode may forbid writing.
 */
final class OutputDirectories implements Closeable {
  private final Deque<Closeable> lastSteps = new ArrayDeque<>();

  void open(Path original, Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      FileAccess.makePrivate(Files.createDirectory(directory));
      lastSteps.push(() -> FileAccess.copyMode(original, directory));
    } else if (AtomicFile.isReadOnlyCopy(directory, original)) {
      FileAccess.setReadOnly(directory, false);
      lastSteps.push(() -> FileAccess.setReadOnly(directory, true));
    }
  }

  @Override
  public void close() throws IOException {
    for (Closeable step : lastSteps) {
      step.close();
    }
  }
}
