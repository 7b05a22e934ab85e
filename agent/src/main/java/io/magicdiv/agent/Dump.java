package io.magicdiv.agent;

import io.magicdiv.formats.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.PrivilegedAction;
import org.jspecify.annotations.Nullable;

/** Writes a changed class below a directory. */
final class Dump implements PrivilegedAction<@Nullable Void>, AtomicFile.Contents {
  private final Path directory;
  private final String className;
  private final byte[] bytes;

  Dump(Path directory, String className, byte[] bytes) {
    this.directory = directory;
    this.className = className;
    this.bytes = bytes;
  }

  /**
   * Under a security manager the agent's permissions count, not those of the code that is loading
   * the class.
   */
  @SuppressWarnings("removal")
  void write() {
    java.security.AccessController.doPrivileged(this);
  }

  @Override
  public @Nullable Void run() {
    try {
      // With its dots gone, the name cannot lead out of the directory.
      AtomicFile.write(Path.of(directory.toString(), className.replace('.', '/') + ".class"), this);
    } catch (IOException | InvalidPathException e) {
      Console.say("cannot dump " + className + ": " + e.getMessage());
    } catch (SecurityException e) {
      Console.failed("nothing is dumped", e);
    }
    return null;
  }

  @Override
  public void writeTo(Path file) throws IOException {
    Files.write(file, bytes);
  }
}
