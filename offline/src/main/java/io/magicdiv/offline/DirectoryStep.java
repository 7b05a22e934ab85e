package io.magicdiv.offline;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import io.magicdiv.formats.FileProblem;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rewrites the class files and archives under a directory, and mirrors the rest. */
final class DirectoryStep {
  private final ClassStep classes;
  private final Path scratch;

  DirectoryStep(ClassStep classes, Path scratch) {
    this.classes = classes;
    this.scratch = scratch;
  }

  /** Writes into {@code out}, which exists and may be {@code in}; or only looks, if it is null. */
  void rewrite(Path in, @Nullable Path out) throws IOException {
    Path root = in.toRealPath();
    Path mirror = out == null || Files.isSameFile(in, out) ? null : out;
    List<Path> names = list(root, mirror == null ? null : mirror.toRealPath());
    boolean signed =
        names.stream()
            .anyMatch(
                name -> ArchiveStep.isSignature(name.toString().replace(File.separatorChar, '/')));
    if (signed) {
      classes.observer().untouched(in.toString(), "signed");
    }
    FileStep files =
        new FileStep(
            classes,
            scratch,
            names.stream().map(in::resolve).filter(DirectoryStep::isCode).toList());
    try (OutputDirectories directories = new OutputDirectories()) {
      for (Path name : names) {
        Path source = in.resolve(name);
        Path target = out == null ? null : out.resolve(name);
        if (mirror != null && Files.isRegularFile(source) && isSpecial(mirror.resolve(name))) {
          throw new FileProblem(mirror.resolve(name), "a pipe, socket or device is in the way");
        }
        if (!signed && isCode(source)) {
          files.rewrite(source, target, false);
        } else if (mirror != null) {
          copy(in, mirror, name, directories);
        }
      }
    }
  }

  private static boolean isCode(Path file) {
    String name = file.toString();
    return (name.endsWith(".class") || ArchiveReader.isArchive(name))
        && Files.isRegularFile(file, NOFOLLOW_LINKS);
  }

  private static boolean isSpecial(Path file) {
    return Files.exists(file)
        && !Files.isSymbolicLink(file)
        && !Files.isRegularFile(file)
        && !Files.isDirectory(file);
  }

  private void copy(Path in, Path out, Path name, OutputDirectories directories)
      throws IOException {
    Path source = in.resolve(name);
    Path target = out.resolve(name);
    // The input itself, whose name here is empty, may be a link to a directory.
    if (Files.isSymbolicLink(source) && !name.toString().isEmpty()) {
      Files.copy(source, target, NOFOLLOW_LINKS, StandardCopyOption.REPLACE_EXISTING);
    } else if (Files.isDirectory(source)) {
      directories.open(source, target);
    } else if (isSpecial(source)) {
      classes.observer().untouched(source.toString(), "a pipe, socket or device is not copied");
    } else {
      FileStep.copy(source, target);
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
}
