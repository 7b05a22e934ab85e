package io.magicdiv.offline;

import io.magicdiv.formats.AtomicFile;
import io.magicdiv.formats.FileProblem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Rewrites or scans a class file, a directory or an archive. Every file is replaced atomically. */
public final class OfflineRewriter implements AutoCloseable {
  private final ClassStep classes;
  private final Path scratch;
  private final DirectoryStep directories;
  private final Set<Path> unfinished = ConcurrentHashMap.newKeySet();

  public OfflineRewriter(ClassStep classes) throws FileProblem {
    this.classes = classes;
    try {
      scratch = Files.createTempDirectory("magicdiv");
    } catch (IOException e) {
      throw FileProblem.of(System.getProperty("java.io.tmpdir"), e);
    }
    unfinished.add(scratch);
    directories = new DirectoryStep(classes, scratch);
  }

  /** Looks at every class and writes nothing. */
  public void scan(Path in) throws FileProblem {
    try {
      if (Files.isDirectory(in)) {
        directories.rewrite(in, null);
      } else {
        file(in, null);
      }
    } catch (IOException e) {
      throw FileProblem.of(in, e);
    }
  }

  /** Writes the rewritten input to {@code out}, which may be the input itself. */
  public void rewrite(Path in, Path out) throws FileProblem {
    try {
      if (!Files.isDirectory(in)) {
        file(in, Files.isDirectory(out) ? out.resolve(in.getFileName()) : out);
      } else if (Files.isDirectory(out)) {
        directories.rewrite(in, out);
      } else {
        newDirectory(in, out.toAbsolutePath().normalize());
      }
    } catch (IOException e) {
      throw FileProblem.of(out, e);
    }
  }

  /** Returns whether a file's name is that of an archive that is looked into. */
  public static boolean isArchive(Path file) {
    return ArchiveReader.isArchive(file.toString());
  }

  /** Removes this rewriter's temporary and unfinished directories. */
  @Override
  public void close() {
    unfinished.forEach(OfflineRewriter::delete);
  }

  /** Also removes the files that any thread is writing; for a process that is being stopped. */
  public void abandon() {
    AtomicFile.abandonAll();
    close();
  }

  private static void delete(Path directory) {
    try {
      if (Files.exists(directory)) {
        // Copies of read-only directories cannot be emptied as they are.
        try (Stream<Path> files = Files.walk(directory)) {
          files
              .filter(file -> Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS))
              .forEach(file -> file.toFile().setWritable(true));
        }
        FileUtils.deleteDirectory(directory.toFile());
      }
    } catch (IOException | UncheckedIOException ignored) {
      // A leftover does no harm, and must not hide the failure that led here.
    }
  }

  /** A directory that did not exist appears whole or not at all. */
  private void newDirectory(Path in, Path out) throws IOException {
    if (Files.exists(out)) {
      throw new FileProblem(out, "not a directory, but the input is one");
    }
    AtomicFile.prepare(out);
    Path staging = out.resolveSibling(".magicdiv-" + UUID.randomUUID() + ".tmp");
    unfinished.add(staging);
    try (OutputDirectories root = new OutputDirectories()) {
      root.open(in, staging);
      directories.rewrite(in, staging);
    }
    Files.move(staging, out, StandardCopyOption.ATOMIC_MOVE);
  }

  private void file(Path in, @Nullable Path out) throws IOException {
    FileStep.requireReadable(in);
    new FileStep(classes, scratch, List.of(in)).rewrite(in, out, true);
  }
}
