package io.magicdiv.bench;

import static java.util.Objects.requireNonNull;

import io.magicdiv.bench.work.Work;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The C benchmark of libdivide, built for one kind of instructions. */
record Libdivide(Path program, Width width, String version) {
  /** A width of vectors, with what holds C and C2 to it. */
  enum Width {
    SCALAR("no vectors", "-DSCALAR", "-XX:-UseSuperWord"),
    AVX2("AVX2", "-DLIBDIVIDE_AVX2 -mavx2", "-XX:UseAVX=2"),
    AVX512(
        "AVX-512", "-DLIBDIVIDE_AVX512 -mavx512f -mavx512dq -mavx512bw -mavx512vl", "-XX:UseAVX=3");

    final String title;
    final String compilerOptions;
    final String jvmOption;

    Width(String title, String compilerOptions, String jvmOption) {
      this.title = title;
      this.compilerOptions = compilerOptions;
      this.jvmOption = jvmOption;
    }
  }

  /**
   * Returns a build for each width that this processor has, narrowest first; none without a C
   * compiler and libdivide.h.
   */
  static List<Libdivide> build(Path scratch) throws InterruptedException {
    List<Libdivide> builds = new ArrayList<>();
    Path source = scratch.resolve("libdivide-bench.c");
    try (InputStream in =
        requireNonNull(Libdivide.class.getResourceAsStream("libdivide-bench.c"))) {
      Files.copy(in, source);
      for (Width width : Width.values()) {
        Path program = scratch.resolve("libdivide-" + width);
        // Without auto-vectorisation, the scalar rows are what their name says.
        Jdk.execute(
            Stream.concat(
                    Stream.of(
                        "cc",
                        "-O2",
                        "-mbmi2",
                        "-fno-tree-vectorize",
                        "-o",
                        program.toString(),
                        source.toString()),
                    Stream.of(width.compilerOptions.split(" ")))
                .toList());
        String version = Jdk.execute(List.of(program.toString())).strip();
        if (!version.isEmpty()) {
          builds.add(new Libdivide(program, width, version));
        }
      }
    } catch (IOException e) {
      System.err.println("leaving libdivide out: " + e.getMessage());
    }
    return builds;
  }

  /** Returns the nanoseconds for each element. */
  double nanos(Work work) {
    try {
      return Double.parseDouble(
          Jdk.execute(List.of(program.toString(), work.name(), Integer.toString(work.length())))
              .strip());
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("cannot time libdivide", e);
    }
  }
}
