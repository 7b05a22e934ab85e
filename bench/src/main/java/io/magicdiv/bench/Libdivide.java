package io.magicdiv.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Builds and runs the C benchmark of libdivide. */
final class Libdivide {
  private final Path program;

  private Libdivide(Path program) {
    this.program = program;
  }

  /** Returns nothing if there is no C compiler, no libdivide.h or no AVX2. */
  static Optional<Libdivide> build(Path scratch) throws InterruptedException {
    Path source = scratch.resolve("libdivide-bench.c");
    Path program = scratch.resolve("libdivide-bench");
    try (InputStream in =
        requireNonNull(Libdivide.class.getResourceAsStream("libdivide-bench.c"))) {
      Files.copy(in, source);
      // Without auto-vectorisation, the scalar rows are what their name says.
      Jdk.execute(
          List.of(
              "cc",
              "-O2",
              "-mavx2",
              "-mbmi2",
              "-fno-tree-vectorize",
              "-o",
              program.toString(),
              source.toString()));
      Libdivide built = new Libdivide(program);
      built.nanos("int", "avx2", 8);
      return Optional.of(built);
    } catch (IOException e) {
      System.err.println("leaving libdivide out: " + e.getMessage());
      return Optional.empty();
    }
  }

  /** Returns the nanoseconds for each element; {@code style} is scalar or avx2. */
  double nanos(String work, String style, int length) throws IOException, InterruptedException {
    return Double.parseDouble(
        Jdk.execute(List.of(program.toString(), work, style, Integer.toString(length))).strip());
  }
}
