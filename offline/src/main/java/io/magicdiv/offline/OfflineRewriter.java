package io.magicdiv.offline;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.classfile.MalformedClassException;
import io.magicdiv.formats.AtomicFile;
import io.magicdiv.formats.FileProblem;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Rewrites or scans a class file, a directory or an archive. Every file is replaced atomically. */
public final class OfflineRewriter implements AutoCloseable {
  private final ClassStep classes;
  private final Path scratch;
  private final Set<Path> unfinished = ConcurrentHashMap.newKeySet();

  public OfflineRewriter(ClassStep classes) throws FileProblem {
    this.classes = classes;
    try {
      scratch = Files.createTempDirectory("magicdiv");
    } catch (IOException e) {
      throw FileProblem.of(System.getProperty("java.io.tmpdir"), e);
    }
    unfinished.add(scratch);
  }

  /** Looks at every class and writes nothing. */
  public void scan(Path in) throws FileProblem {
    try {
      if (Files.isDirectory(in)) {
        directory(in, null);
      } else {
        file(in, null, true);
      }
    } catch (IOException e) {
      throw FileProblem.of(in, e);
    }
  }

  /** Writes the rewritten input to {@code out}, which may be the input itself. */
  public void rewrite(Path in, Path out) throws FileProblem {
    try {
      if (!Files.isDirectory(in)) {
        file(in, Files.isDirectory(out) ? out.resolve(in.getFileName()) : out, true);
      } else if (Files.isDirectory(out)) {
        directory(in, out);
      } else {
        newDirectory(in, out.toAbsolutePath().normalize());
      }
    } catch (IOException e) {
      throw FileProblem.of(out, e);
    }
  }

  /** Removes whatever is temporary or unfinished. A shutdown hook may call it. */
  @Override
  public void close() {
    AtomicFile.abandonAll();
    unfinished.forEach(directory -> FileUtils.deleteQuietly(directory.toFile()));
  }

  /** A directory that did not exist appears whole or not at all. */
  private void newDirectory(Path in, Path out) throws IOException {
    if (Files.exists(out)) {
      throw new FileProblem(out, "not a directory, but the input is one");
    }
    AtomicFile.prepare(out);
    Path staging =
        Files.createDirectory(out.resolveSibling(".magicdiv-" + UUID.randomUUID() + ".tmp"));
    unfinished.add(staging);
    directory(in, staging);
    Files.move(staging, out, StandardCopyOption.ATOMIC_MOVE);
  }

  private void directory(Path in, @Nullable Path out) throws IOException {
    Path root = in.toRealPath();
    List<Path> files =
        list(root, out == null || out.toRealPath().equals(root) ? null : out.toRealPath());
    boolean signed =
        files.stream()
            .anyMatch(
                file -> ArchiveStep.isSignature(file.toString().replace(File.separatorChar, '/')));
    if (signed) {
      classes.observer().untouched(in.toString(), "signed");
    }
    for (Path relative : files) {
      Path source = in.resolve(relative);
      Path target = out == null ? null : out.resolve(relative);
      String name = relative.toString();
      if (!signed
          && Files.isRegularFile(source, LinkOption.NOFOLLOW_LINKS)
          && (name.endsWith(".class") || ArchiveStep.isArchive(name))) {
        file(source, target, false);
      } else if (out != null && target != null && !Files.isSameFile(in, out)) {
        copyOther(source, target);
      }
    }
  }

  /** Returns relative paths in a fixed order, without an output directory that lies inside. */
  private static List<Path> list(Path root, @Nullable Path skipped) throws IOException {
    boolean skips = skipped != null && skipped.startsWith(root);
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(file -> !(skips && file.startsWith(requireNonNull(skipped))))
          .map(root::relativize)
          .sorted()
          .toList();
    } catch (UncheckedIOException e) {
      IOException cause = requireNonNull(e.getCause());
      throw FileProblem.of(
          cause instanceof FileSystemException failed ? String.valueOf(failed.getFile()) : root,
          cause);
    }
  }

  private static void copyOther(Path source, Path target) throws IOException {
    if (Files.isDirectory(source, LinkOption.NOFOLLOW_LINKS)) {
      Files.createDirectories(target);
    } else if (Files.isRegularFile(source, LinkOption.NOFOLLOW_LINKS)) {
      copy(source, target);
    } else {
      Files.copy(source, target, LinkOption.NOFOLLOW_LINKS, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  /** A damaged file is an error if the user named it, and is otherwise copied and reported. */
  private void file(Path in, @Nullable Path out, boolean named) throws IOException {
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
      AtomicFile.write(out, file -> Files.write(file, rewritten));
    }
  }

  private void archive(Path in, @Nullable Path out) throws IOException {
    if (out != null) {
      AtomicFile.prepare(out);
    }
    Path result = scratch.resolve("result");
    boolean changed =
        new ArchiveStep(classes, scratch)
            .rewrite(in.toString(), in, out == null ? null : result, 1);
    if (out != null && changed) {
      AtomicFile.write(out, file -> fill(file, result, in));
    } else if (out != null) {
      copy(in, out);
    }
  }

  private static void copy(Path in, Path out) throws IOException {
    requireReadable(in);
    if (!Files.exists(out) || !Files.isSameFile(in, out)) {
      AtomicFile.write(
          out,
          file -> {
            fill(file, in, in);
            if (Files.isRegularFile(file)) {
              Files.setLastModifiedTime(file, Files.getLastModifiedTime(in));
            }
          });
    }
  }

  /** The permissions come along, so that an archive with a launch script stays executable. */
  private static void fill(Path file, Path contents, Path original) throws IOException {
    try (OutputStream out = Files.newOutputStream(file)) {
      Files.copy(contents, out);
    }
    if (Files.isRegularFile(file)) {
      AtomicFile.copyPermissions(original, file);
    }
  }

  private static void requireReadable(Path file) throws FileProblem {
    try {
      Files.newByteChannel(file).close();
    } catch (IOException e) {
      throw FileProblem.of(file, e);
    }
  }
}
