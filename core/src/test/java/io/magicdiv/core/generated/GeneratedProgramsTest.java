package io.magicdiv.core.generated;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.Fixture;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GeneratedProgramsTest {
  /** How the rewritten method runs. A low threshold gets it compiled during its first calls. */
  enum Mode {
    INTERPRETED("-XX:CompileCommand=exclude,Rewritten::run"),
    C1(
        "-XX:TieredStopAtLevel=1",
        "-XX:CompileCommand=CompileThresholdScaling,Rewritten::run,0.001"),
    C2("-XX:CompileCommand=CompileThresholdScaling,Rewritten::run,0.001");

    private final List<String> options;

    Mode(String... options) {
      this.options = List.of(options);
    }
  }

  /** Tries the seeds from the first argument up to the second. */
  public static void main(String[] args) {
    Map<String, Integer> verdicts = trySeeds(Long.parseLong(args[0]), Long.parseLong(args[1]));
    System.out.println(verdicts);
  }

  private static Map<String, Integer> trySeeds(long from, long to) {
    Map<String, Integer> verdicts = new TreeMap<>();
    for (long next = from; next < to; next++) {
      long seed = next;
      Trial trial = new Trial(Generator.method(seed), seed);
      Optional<String> failure = trial.failure();
      if (failure.isPresent()) {
        Node small =
            Generator.method(seed).shrunk(body -> new Trial(body, seed).failure().isPresent());
        throw new AssertionError(
            "seed %d shrinks to %s%n%s"
                .formatted(seed, small, new Trial(small, seed).failure().orElse(failure.get())));
      }
      trial
          .outcome()
          .sites()
          .forEach(site -> verdicts.merge(Fixture.verdict(site), 1, Integer::sum));
      trial.outcome().sites().stream()
          .filter(site -> site.plan() != null)
          .flatMap(site -> site.plan().facts().stream())
          .filter(fact -> !fact.matches(".*\\d.*"))
          .forEach(fact -> verdicts.merge(fact, 1, Integer::sum));
      verdicts.merge("changed methods", trial.outcome().rewritten() == null ? 0 : 1, Integer::sum);
    }
    return verdicts;
  }

  /** Few enough for mutation testing, which leaves out what is slow. */
  @Test
  void aFewMethodsAgree() {
    assertThat(trySeeds(0, 150).get("changed methods")).isGreaterThan(40);
  }

  @Test
  @Tag("slow")
  void rewrittenMethodsAgreeAndOperandsStayInTheirRanges() {
    Map<String, Integer> verdicts = trySeeds(0, 1_200);
    assertThat(verdicts)
        .containsKeys(
            "hoisted wide",
            "kernel lanes",
            "live learned",
            "hoisted high",
            "hoisted narrow",
            "hoisted divisibility",
            "literal wide",
            "kernel wide",
            "profiled jit-constant",
            "quotient and remainder share one division",
            "unsupported-flow",
            "loop-entry");
    assertThat(verdicts.get("changed methods")).isGreaterThan(400);
    assertThat(Trial.observations()).isGreaterThan(10_000);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"C1", "C2"})
  void compiledMethodsAgree(Mode mode) throws Exception {
    inOwnJvm(mode, 2_000, 2_100);
  }

  @Test
  void aFailureShrinksToASmallCase() {
    Predicate<Node> hasLongDivision = node -> node.toString().contains("LONG_DIVISION");
    Node large =
        LongStream.range(0, 100)
            .mapToObj(Generator::method)
            .filter(hasLongDivision.and(node -> node.size() > 40))
            .findFirst()
            .orElseThrow();
    assertThat(large.shrunk(hasLongDivision).size()).isLessThan(10);
  }

  @Tag("generated")
  @ParameterizedTest
  @EnumSource(Mode.class)
  void aHundredThousandMethodsAgree(Mode mode) throws Exception {
    // C2 needs far longer for a method than the other two, so it gets the smallest share.
    long[] seeds = {0, 60_000, 90_000, 100_000};
    inOwnJvm(mode, seeds[mode.ordinal()], seeds[mode.ordinal() + 1]);
  }

  private static void inOwnJvm(Mode mode, long from, long to) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "-Xbatch",
            "-XX:-OmitStackTraceInFastThrow",
            "-XX:+UseSerialGC",
            "-XX:CompileCommand=quiet"));
    command.addAll(mode.options);
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            GeneratedProgramsTest.class.getName(),
            "" + from,
            "" + to));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    System.out.print(mode + ": " + output);
    assertThat(process.waitFor()).as(output).isZero();
    assertThat(output).contains("hoisted");
  }
}
