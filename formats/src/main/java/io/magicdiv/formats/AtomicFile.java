package io.magicdiv.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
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

  /** Replaces the file, or the one that it links to, keeping its owner and permissions. */
  public static void write(Path target, Contents contents) throws FileProblem {
    write(target, target, contents);
  }

  /** Writes a file that is made from {@code original}, and takes its permissions. */
  public static void write(Path target, Path original, Contents contents) throws FileProblem {
    try {
      prepare(target, original);
      if (!Files.exists(target)) {
        replace(target.toAbsolutePath(), original, contents);
      } else if (Files.isRegularFile(target)) {
        replace(target.toRealPath(), original, contents);
      } else {
        // A device or a pipe must not be replaced by a file.
        contents.writeTo(target);
      }
    } catch (IOException e) {
      throw FileProblem.of(target, e);
    }
  }

  /** Makes the file's directory, and fails now if writing the file would fail later. */
  public static void prepare(Path target) throws FileProblem {
    prepare(target, target);
  }

  /** Prepares for a file that is made from {@code original}. */
  public static void prepare(Path target, Path original) throws FileProblem {
    Path directory = target.toAbsolutePath().getParent();
    if (directory == null || Files.isDirectory(target)) {
      throw new FileProblem(target, "is a directory");
    }
    try {
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(directory);
      }
      boolean free = !Files.exists(target) || isReadOnlyCopy(target, original);
      if (!Files.isWritable(free ? directory : target)) {
        throw new FileProblem(target, "permission denied");
      }
    } catch (IOException e) {
      throw FileProblem.of(target, e);
    }
  }

  /** Such a file is read-only because its original is, and not because someone protected it. */
  public static boolean isReadOnlyCopy(Path file, Path original) throws IOException {
    return !Files.isSameFile(file, original)
        && FileAccess.isReadOnly(file)
        && FileAccess.isReadOnly(original);
  }

  /** Removes the temporary files of writes in progress; for a process that is being stopped. */
  public static void abandonAll() {
    for (Path file : UNFINISHED) {
      file.toFile().delete();
    }
  }

  private static void replace(Path target, Path original, Contents contents) throws IOException {
    String unique =
        Long.toHexString(ProcessHandle.current().pid()) + "-" + Long.toHexString(System.nanoTime());
    Path temporary = Files.createFile(target.resolveSibling(".magicdiv-" + unique + ".tmp"));
    UNFINISHED.add(temporary);
    try {
      boolean hasOriginal = Files.exists(original);
      if (hasOriginal) {
        FileAccess.makePrivate(temporary);
      }
      contents.writeTo(temporary);
      if (Files.exists(target)) {
        FileAccess.takeOver(target, original, temporary);
      } else if (hasOriginal) {
        FileAccess.copyMode(original, temporary);
      }
      Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
      UNFINISHED.remove(temporary);
    }
  }
}
