package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelsIT {
  private static final String LOOPS =
      """
      package app;
      public class Loops {
        static void shift(int[] in, int[] out, int n, int d) { for (int i = 0; i < n; i++) out[i + 1] = in[i] / d; }
        static void choose(int[] in, int[] out, int from, int d) { for (int i = 0; i < in.length; i++) out[i] = in[i] >= from ? in[i] / d : -1; }
        static int[] a = new int[1]; static long[] l = new long[1]; static int depth;
        static void ping(int d, long e) { depth++; for (int i = 0; i < a.length; i++) a[i] = a[i] / d; pong(d, e); }
        static void pong(int d, long e) { for (int i = 0; i < l.length; i++) l[i] = l[i] % e; ping(d, e); }
      }
      """;

  /** Calls the loop until the agent has given its verdict, which depends on the machine. */
  private static final String WARM_UP =
      "int[] in = java.util.stream.IntStream.range(0, 5_000).toArray(), out = new int[5_001]; int[] d = {7};"
          + Scenario.untilSaid(
              "kernel app.\\\\w+.shift:3: (built|resting)",
              "for (int call = 0; call < 2_000; call++) Loops.shift(in, out, TRIPS, d[0]);");

  /** C1 has the largest frames, so these keep methods with it. */
  private static final List<String> UNDER_C1 =
      List.of(
          "-Xbatch",
          "-XX:Tier4InvocationThreshold=999999999",
          "-XX:Tier4MinInvocationThreshold=999999999");

  private Scenario scenario;

  @BeforeEach
  void createScenario(@TempDir Path directory) {
    scenario = new Scenario(directory);
  }

  private Path compile(String body) throws IOException {
    return scenario.compile(body, Files.writeString(scenario.file("Loops.java"), LOOPS));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "5000 # kernel app.Loops.shift:3: racing",
        "9 # kernel app.Loops.shift:3: resting, as it runs few trips"
      })
  void racesKernelsOnlyForALoopThatRunsLong(int trips, String state) throws IOException {
    Jvm.Result result =
        Jvm.java(
            Jvm.agent("verbose"),
            "-cp",
            compile(
                WARM_UP.replace("TRIPS", "" + trips) + "System.out.println(out[" + trips + "]);"),
            "app.Main");
    assertThat(result.out().strip()).isEqualTo("" + (trips - 1) / 7);
    assertThat(result.err()).contains(state);
    assertThat(result.err().lines().filter(line -> line.contains(" site ")))
        .allMatch(line -> line.contains(" app."));
  }

  @Test
  void aLoopWithNoKernelSaysWhatStoodInTheWay() throws IOException {
    Path report = scenario.file("report.json");
    Path classes =
        scenario.compile(
            "int s = 0; for (String arg : args) s += arg.length() / args.length; System.out.println(s);");
    Jvm.java(Jvm.agent("report=" + report), "-cp", classes, "app.Main").quietOutput();
    assertThat(report)
        .content()
        .containsSubsequence("\"kernel\"", "\"resting\"", "it calls a method");
  }

  @Test
  void theHooksAndKernelsLoadWhereEveryClassIsVerified() throws IOException {
    Jvm.Result result =
        Jvm.java(
            "-Xverify:all",
            Jvm.agent("verbose"),
            "-cp",
            compile(WARM_UP.replace("TRIPS", "5000")),
            "app.Main");
    assertThat(result.err()).contains("raced app.Loops.shift:3").doesNotContain("error");
  }

  @Test
  void moreThreadsThanWorkspacesGetTheirOwnResultsAndAllocateNothing() throws IOException {
    Path classes =
        compile(
            "int[] in = java.util.stream.IntStream.range(0, 5_000).toArray();"
                + """
        var bean = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        var wrong = new java.util.concurrent.atomic.AtomicLong();
        var threads = java.util.stream.IntStream.range(3, 43).mapToObj(d -> new Thread(() -> {
          int[] own = new int[5_001];
          long before = 0;
          for (int call = 0; call < 1_500; call++) {
            before = call == 500 ? bean.getCurrentThreadAllocatedBytes() : before;
            Loops.shift(in, own, 5_000, d);
            int at = call * 3, rest = at - own[at + 1] * d;
            wrong.addAndGet(rest >= 0 && rest < d ? 0 : 1);
          }
          wrong.addAndGet((bean.getCurrentThreadAllocatedBytes() - before) >> 17);
        })).toList();
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
        System.out.println(wrong);
        """);
    Jvm.Result result =
        Jvm.java(
            Jvm.agent("verbose,check,live=false,includes=app.Loops"), "-cp", classes, "app.Main");
    assertThat(result.out().strip()).isEqualTo("0");
    assertThat(result.err()).contains("kernel app.Loops.shift:3: built");
  }

  @Test
  void aDumpedClassNeverRunsAnotherLoopsKernel() throws IOException {
    Path classes = compile("Loops.shift(new int[9], new int[9], 8, 7);");
    Jvm.java(scenario.agent(), "-cp", classes, "app.Main").quietOutput();
    Path other =
        Files.writeString(
            scenario.file("Other.java"), LOOPS.replace("Loops", "Other").replace("/ d;", "% d;"));
    scenario.compile(
        "int[] in = java.util.stream.IntStream.range(0, 5_000).toArray(), out = new int[5_001]; Other.shift(in, out, 5000, 7);"
            + "Loops.shift(in, out, 5000, 7); System.out.println(out[4000]);",
        other,
        scenario.file("Loops.java"));
    assertThat(
            Jvm.java(
                    Jvm.agent("check,includes=app.Other"),
                    "-cp",
                    Jvm.path(scenario.file("dump/"), classes),
                    "app.Main")
                .quietOutput())
        .isEqualTo("571");
  }

  @Test
  void mutualRecursionKeepsItsDepth() throws IOException {
    Path classes =
        compile(
            "try { Loops.ping(7, 7); } catch (StackOverflowError e) { System.out.println(Loops.depth); }");
    Path offline = scenario.file("offline");
    Jvm.cli("rewrite", classes, "-o", offline).quietOutput();

    double depth = Integer.parseInt(Jvm.java(UNDER_C1, "-cp", classes, "app.Main").quietOutput());
    assertThat(
            Integer.parseInt(
                    Jvm.java(UNDER_C1, Jvm.agent(""), "-cp", classes, "app.Main").quietOutput())
                / depth)
        .isGreaterThan(0.9);
    assertThat(
            Integer.parseInt(Jvm.java(UNDER_C1, "-cp", offline, "app.Main").quietOutput()) / depth)
        .isGreaterThan(0.9);
  }

  @Test
  void aRecursionThroughTwoClassesGoesAboutAsDeepAsInTheInterpreter() throws IOException {
    Path classes =
        scenario.compile(
            """
      class Node {
        static int depth; static java.util.function.ObjIntConsumer<int[]> visitor = (a, d) -> accept(a, d);
        static void accept(int[] a, int d) { depth++; for (int i = 0; i < a.length; i++) a[i] /= d; visitor.accept(a, d); }
      }
      try { Node.accept(new int[1], 7); } catch (StackOverflowError e) { System.out.println(Node.depth); }
      """);
    double interpreted =
        Integer.parseInt(Jvm.java("-Xint", "-cp", classes, "app.Main").quietOutput());
    assertThat(
            Integer.parseInt(
                    Jvm.java(UNDER_C1, scenario.agent(), "-cp", classes, "app.Main").quietOutput())
                / interpreted)
        .isGreaterThan(0.9);
    assertThat(scenario.file("dump/app/Main$1Node.class")).isRegularFile();
  }

  @Test
  void aStackOverflowNeverPartsStoredElementsFromTheCounter() throws IOException {
    Path classes =
        scenario.compile(
            """
      class Deep {
        static final int[] IN = java.util.stream.IntStream.range(7, 3_000).toArray(), OUT = new int[3_000];
        static int parted;
        static void shift(int[] in, int[] out, int d) {
          int i = 0;
          out[1] = 0;
          try { for (; i < in.length; i++) out[i + 1] = in[i] / d; } catch (StackOverflowError e) { parted += i == 0 ? out[1] : 0; }
        }
        static void down() { try { down(); } catch (StackOverflowError e) { } if (left-- > 0) try { shift(IN, OUT, 7); } catch (StackOverflowError e) { } }
        static int left;
      }
      for (int call = 0; call < 100; call++) Deep.shift(Deep.IN, Deep.OUT, 7);

      Deep.left = 100;
      Deep.down();
      System.out.println(Deep.parted);
      """);
    Jvm.Result result = Jvm.java(Jvm.agent("verbose,check"), "-cp", classes, "app.Main");
    assertThat(result.out().strip()).isEqualTo("0");
    assertThat(result.err()).contains(": built");
  }
}
