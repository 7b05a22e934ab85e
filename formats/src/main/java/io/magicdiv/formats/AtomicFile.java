package io.magicdiv.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Writes a file so that readers see the old contents or the new, and never a part. */
public final class AtomicFile {
  private static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();

  /** Fills a file that exists and is empty. */
  public interface Contents {
    void writeTo(Path file) throws IOException;
  }

  private AtomicFile() {}

  /** Replaces the file, or the one that it links to, keeping its permissions. */
  public static void write(Path target, Contents contents) throws FileProblem {
    try {
      prepare(target);
      if (Files.exists(target) && !Files.isRegularFile(target)) {
        // A device or a pipe must not be replaced by a file.
        contents.writeTo(target);
      } else {
        replace(Files.exists(target) ? target.toRealPath() : target.toAbsolutePath(), contents);
      }
    } catch (IOException e) {
      throw FileProblem.of(target, e);
    }
  }

  /** Makes the file's directory, and fails now if writing the file would fail later. */
  public static void prepare(Path target) throws FileProblem {
    Path directory = target.toAbsolutePath().getParent();
    if (directory == null || Files.isDirectory(target)) {
      throw new FileProblem(target, "is a directory");
    }
    try {
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
    } catch (IOException e) {
      throw FileProblem.of(target, e);
    }
    if (!Files.isWritable(Files.exists(target) ? target : directory)) {
      throw new FileProblem(target, "permission denied");
    }
  }

  /** Removes the temporary files of writes in progress; for a process that is being stopped. */
  public static void abandonAll() {
    for (Path file : UNFINISHED) {
      file.toFile().delete();
    }
  }

  /** Gives {@code target} the permissions of {@code source}, where the file system has them. */
  public static void copyPermissions(Path source, Path target) throws IOException {
    if (Files.getFileAttributeView(source, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(target, Files.getPosixFilePermissions(source));
    }
  }

  private static void replace(Path target, Contents contents) throws IOException {
    String unique =
        Long.toHexString(ProcessHandle.current().pid()) + "-" + Long.toHexString(System.nanoTime());
    Path temporary = Files.createFile(target.resolveSibling(".magicdiv-" + unique + ".tmp"));
    UNFINISHED.add(temporary);
    try {
      if (Files.exists(target)) {
        copyPermissions(target, temporary);
      }
      contents.writeTo(temporary);
      Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
      UNFINISHED.remove(temporary);
    }
  }
}
