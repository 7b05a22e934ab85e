package io.magicdiv.offline;

import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.formats.AtomicFile;
import io.magicdiv.formats.FileProblem;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Rewrites class files and archives. Each output gets its input's permissions. */
final class FileStep {
  private final ClassStep classes;
  private final Path scratch;
  private final ArchiveStep archives;

  /** Creates the step for all the class files and archives of one input. */
  FileStep(ClassStep classes, Path scratch, List<Path> files) {
    this.classes = classes;
    this.scratch = scratch;
    this.archives = new ArchiveStep(classes, new HashedModules(files, scratch));
  }

  /**
   * A damaged file is an error if the user named it, and is otherwise copied and reported.
   *
   * @param out where to write, or null to look only
   */
  void rewrite(Path in, @Nullable Path out, boolean named) throws IOException {
    try {
      requireReadable(in);
      if (in.toString().endsWith(".class")) {
        classFile(in, out);
      } else {
        archive(in, out);
      }
    } catch (MalformedClassException | ZipException e) {
      if (named) {
        throw new FileProblem(in, String.valueOf(e.getMessage()));
      }
      classes.observer().untouched(in.toString(), String.valueOf(e.getMessage()));
      if (out != null) {
        copy(in, out);
      }
    } catch (IOException e) {
      throw FileProblem.of(in, e);
    }
  }

  private void classFile(Path in, @Nullable Path out) throws IOException, MalformedClassException {
    ClassStep.checkSize(in, Files.size(in));
    byte[] rewritten = classes.rewriteOrRefuse(in.toString(), Files.readAllBytes(in));
    if (out != null && rewritten == null) {
      copy(in, out);
    } else if (out != null && rewritten != null) {
      AtomicFile.write(out, in, file -> Files.write(file, rewritten));
    }
  }

  private void archive(Path in, @Nullable Path out) throws IOException {
    if (out != null) {
      AtomicFile.prepare(out, in);
    }
    Path result;
    // Some systems cannot replace a file that is open.
    try (ArchiveReader archive = new ArchiveReader(in, scratch)) {
      result = archives.rewrite(archive, out != null) ? archive.resultFile() : null;
    }
    if (out != null && result != null) {
      AtomicFile.write(out, in, file -> fill(file, result));
    } else if (out != null) {
      copy(in, out);
    }
  }

  static void copy(Path in, Path out) throws IOException {
    requireReadable(in);
    if (!Files.exists(out) || !Files.isSameFile(in, out)) {
      AtomicFile.write(
          out,
          in,
          file -> {
            fill(file, in);
            if (Files.isRegularFile(file)) {
              Files.setLastModifiedTime(file, Files.getLastModifiedTime(in));
            }
          });
    }
  }

  private static void fill(Path file, Path contents) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      Files.copy(contents, out);
    }
  }

  /** Opening a pipe would wait for a writer. */
  static void requireReadable(Path file) throws FileProblem {
    try {
      if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
        throw new FileProblem(file, "not a regular file");
      }
      Files.newByteChannel(file).close();
    } catch (IOException e) {
      throw FileProblem.of(file, e);
    }
  }
}
