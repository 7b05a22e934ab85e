package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("soak")
class SoakIT {
  private static final int SECONDS = 180;

  @Test
  @Timeout(2 * SECONDS)
  void resultsStayRightAndNothingGrows(@TempDir Path directory) throws IOException {
    Path log = directory.resolve("compilations.log");
    Jvm.inProcess("javac", "--release", 17, "-d", directory, "src/test/soak/Soak.java");
    List<long[]> samples =
        Jvm.java(
                "-Xmx128m",
                "-XX:+UseG1GC",
                "-Xlog:jit+compilation=debug:file=" + log + ":uptime:filecount=0",
                Jvm.agent(""),
                "-cp",
                directory,
                "Soak",
                SECONDS)
            .quietOutput()
            .lines()
            .peek(System.out::println)
            .map(line -> Stream.of(line.split(" ")).skip(1).mapToLong(Long::parseLong).toArray())
            .toList();
    assertThat(samples).hasSize(10).allMatch(sample -> sample[0] == 0);
    assertThat(samples.get(9)[1]).isGreaterThan(samples.get(8)[1]);
    for (int memory = 2; memory < 5; memory++) {
      assertThat(least(samples.subList(7, 10), memory))
          .as("column %d", memory)
          .isLessThan(least(samples.subList(3, 6), memory) * 5 / 4 + 500);
    }
    List<Double> recompilations =
        Files.readAllLines(log).stream()
            .filter(line -> line.matches(".* 4 +Soak.Work::applyAsLong.*bytes."))
            .map(line -> Double.valueOf(line.substring(1, line.indexOf('s'))))
            .toList();
    System.out.println("C2 compiled the class that stays at " + recompilations);
    assertThat(recompilations)
        .isNotEmpty()
        .filteredOn(seconds -> seconds > SECONDS / 2)
        .hasSizeLessThan(7);
  }

  private static long least(List<long[]> samples, int column) {
    return samples.stream().mapToLong(sample -> sample[column]).min().orElseThrow();
  }
}
