package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Up to JDK 21, C2 aborts the JVM on some of these loops if it gets to vectorise them. */
class VectorReductionsIT {
  private static final List<String> BODIES =
      List.of(
          "s |= v; o[i] = x + v;",
          "s ^= x; o[i] = x; t &= x + 1;",
          "t &= x * v; s += v;",
          "t &= x; o[i] = x; s |= x * v;",
          "o[i] = x; s += v;",
          "s += x & 15; o[i] = x; t = Math.max(t, x);");

  private static final List<String> DIVISIONS =
      List.of("v % d", "v / d", "rest(v, d)", "part(v, d)");
  private static final List<Integer> DIVISORS = List.of(16, 113);

  private static final String LOOP =
      """
      class Loop%d implements java.util.function.ToIntBiFunction<int[], int[]> {
        static int start, divisor = %d;
        static int rest(int v, int d) { return v %% d; }
        static int part(int v, int d) { return v / d; }
        public int applyAsInt(int[] a, int[] o) {
          int d = divisor, s = start, t = a.length / d;
          for (int i = start; i < a.length; i++) { int v = a[i], x = %s; %s }
          return s * 31 + t;
        }
      }
      """;

  /** A table of divisors, sums in fields, and a constant that only the JIT knows. */
  private static final String OTHERS =
      """
      class Table implements java.util.function.ToIntBiFunction<int[], int[]> {
        static int start, calls, sum;
        public int applyAsInt(int[] a, int[] o) {
          int d = 101 + 2 * (calls++ % 20);
          for (int i = start; i < a.length; i++) { int v = a[i]; o[i] = v / d; sum += v; }
          return sum;
        }
      }
      class Settings { static final int WIDTH = Integer.getInteger("width", 113); }
      class Fixed implements java.util.function.ToIntBiFunction<int[], int[]> {
        public int applyAsInt(int[] a, int[] o) {
          int s = 0;
          for (int i = 0; i < a.length; i++) { int v = a[i]; o[i] = v % Settings.WIDTH; s += v; }
          return s;
        }
      }
      """;

  private static final String MAIN =
      """
      int[] a = new java.util.Random(1).ints(2_000).toArray(), o = new int[2_000];
      List<java.util.function.ToIntBiFunction<int[], int[]>> loops = List.of(new Table(), new Fixed(), %s);
      if (Boolean.getBoolean("races")) UNTIL_RACING
      long sum = 0;
      for (int round = 0; round < Integer.parseInt(args[0]); round++) {
        for (var loop : loops) for (int call = 0; call < 400; call++) sum = sum * 31 + loop.applyAsInt(a, o) + o[call];
        Thread.sleep(200);
      }
      System.out.println(sum);
      """
          .replace("List", "java.util.List")
          .replace(
              "UNTIL_RACING",
              Scenario.untilSaid(
                  "kernel .*: racing",
                  "for (var loop : loops) for (int call = 0; call < 100 && loop != loops.get(0); call++) loop.applyAsInt(a, o);"));

  private static Scenario scenario;
  private static Path classes;
  private static String expected;

  @BeforeAll
  static void compile(@TempDir Path directory) throws IOException {
    StringBuilder source = new StringBuilder("package app;\n" + OTHERS);
    int count = 0;
    for (String body : BODIES) {
      for (String division : DIVISIONS) {
        for (int divisor : DIVISORS) {
          source.append(LOOP.formatted(count++, divisor, division, body));
        }
      }
    }
    scenario = new Scenario(directory);
    String loops =
        IntStream.range(0, count)
            .mapToObj("new Loop%d()"::formatted)
            .collect(Collectors.joining(", "));
    classes =
        scenario.compile(
            MAIN.formatted(loops), Files.writeString(scenario.file("Loops.java"), source));
    expected = run("-cp", classes).quietOutput();
  }

  private static Jvm.Result run(Object... options) {
    return Jvm.java(
        "-Xbatch",
        "-XX:ErrorFile=" + scenario.file("crash.log"),
        "-XX:-DumpReplayDataOnError",
        List.of(options),
        "app.Main",
        4);
  }

  @Test
  void liveSitesAndKernelsCompile() {
    Jvm.Result result = run(Jvm.agent("verbose"), "-Draces=true", "-cp", classes);
    assertThat(result.out().strip()).isEqualTo(expected);
    assertThat(result.err())
        .containsPattern("live site app.Loop\\d+.rest:\\d+: racing")
        .containsPattern("kernel app.Loop\\d+.applyAsInt:\\d+: racing");
  }

  @Test
  void hoistedAndProfiledCodeCompiles() {
    Path profile = scenario.file("profile.json");
    Jvm.java(Jvm.agent("record=" + profile), "-cp", classes, "app.Main", 1).quietOutput();
    Path rewritten = scenario.file("rewritten");
    assertThat(Jvm.cli("scan", classes, "--all", "--profile", profile).out())
        .contains("hoisted", "profiled");
    Jvm.cli("rewrite", classes, "-o", rewritten, "--profile", profile).quietOutput();
    assertThat(run("-cp", rewritten).quietOutput()).isEqualTo(expected);
  }
}
