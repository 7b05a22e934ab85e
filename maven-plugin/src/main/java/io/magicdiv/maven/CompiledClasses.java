package io.magicdiv.maven;

import io.magicdiv.core.classfile.ClassScan;
import io.magicdiv.core.classfile.MalformedClassException;
import io.magicdiv.formats.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A directory of classes, with a copy of the original of each one that was rewritten. The compiler
 * leaves unchanged classes alone, so without the copies new settings would need a clean build.
 */
record CompiledClasses(Path directory, Path originals) {
  /** Turns a class as it was compiled into what it should be, or into nothing to keep it so. */
  interface Edit {
    Optional<byte[]> apply(String place, byte[] original);
  }

  void update(Edit edit) throws IOException {
    if (!Files.isDirectory(directory)) {
      return;
    }
    List<Path> files;
    try (Stream<Path> all = Files.walk(directory)) {
      files =
          all.filter(file -> file.toString().endsWith(".class") && Files.isRegularFile(file))
              .sorted()
              .toList();
    }
    for (Path file : files) {
      update(file, originals.resolve(directory.relativize(file)), edit);
    }
  }

  private static void update(Path file, Path copy, Edit edit) throws IOException {
    byte[] current = Files.readAllBytes(file);
    byte[] original =
        Files.exists(copy) && isRewritten(current) ? Files.readAllBytes(copy) : current;
    Optional<byte[]> edited = edit.apply(file.toString(), original);
    byte[] wanted = edited.orElse(original);
    if (!Arrays.equals(wanted, current)) {
      AtomicFile.write(copy, target -> Files.write(target, original));
      AtomicFile.write(file, target -> Files.write(target, wanted));
    }
    if (edited.isEmpty()) {
      Files.deleteIfExists(copy);
    }
  }

  private static boolean isRewritten(byte[] bytes) {
    try {
      return ClassScan.of(bytes).marked();
    } catch (MalformedClassException e) {
      return false;
    }
  }
}
