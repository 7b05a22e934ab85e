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

class LiveSitesIT {
  private static final String HELPER =
      """
      package app;
      public class Helper implements java.util.function.LongBinaryOperator {
        public long applyAsLong(long x, long d) { return x / d; }
      }
      """;

  /** Runs a pattern of divisors through {@code helper} until the site has had time to settle. */
  private static final String DRIVER =
      """
      java.util.function.LongBinaryOperator helper = %s;
      java.util.function.LongUnaryOperator divisor = i -> %s;
      long wrong = 0;
      for (int round = 0, i = 0; round < 12; round++) {
        for (int end = i + 400_000; i < end; i++) {
          long x = i * 0x9E3779B97F4A7C15L, d = divisor.applyAsLong(i), r = x - helper.applyAsLong(x, d) * d;
          wrong += Math.abs(r) < Math.abs(d) && (r == 0 || (r ^ x) >= 0) ? 0 : 1;
        }
        Thread.sleep(round == 0 ? 400 : 30);
      }
      %s
      System.out.println(wrong);
      """;

  private Scenario scenario;

  @BeforeEach
  void createScenario(@TempDir Path directory) {
    scenario = new Scenario(directory);
  }

  private Path compile(String helper, String pattern, String after, Object... options)
      throws IOException {
    return scenario.compile(
        DRIVER.formatted(helper, pattern, after),
        Files.writeString(scenario.file("Helper.java"), HELPER),
        List.of(options));
  }

  /** Returns the last that verbose says of the helper's site. */
  private static String finalState(Object... arguments) {
    Jvm.Result result = Jvm.java(Jvm.agent("verbose"), List.of(arguments));
    assertThat(result.out().strip()).as(result.err()).isEqualTo("0");
    assertThat(result.err().lines()).allMatch(line -> line.startsWith("magicdiv: "));
    return result
        .err()
        .lines()
        .filter(line -> line.contains("live site app.Helper"))
        .reduce("", (first, second) -> second);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      i < 1_000_000 ? 7 : 1009                  # specialised for .1009, 7.
      3 + 2 * (i % 3)                           # specialised for .[357], [357], [357].
      1001 + i / 4096 % 50 * 37                 # specialised for .* and 42 more
      (i * 0x9E3779B97F4A7C15L >>> 40) + 1      # resting, as it has too many divisors
      """)
  void followsTheProgram(String pattern, String state) throws IOException {
    assertThat(finalState("-cp", compile("new Helper()", pattern, ""), "app.Main"))
        .containsPattern(state);
  }

  @Test
  void aShortChainOfLongQuotientsStaysSpecialisedForSeveralDivisors() throws IOException {
    Path indexer =
        Files.writeString(
            scenario.file("Indexer.java"),
            """
            package app;
            class Indexer {
              static long locate(long index, long[] sizes, long[] position) {
                for (int i = 0; i < sizes.length; i++) {
                  long rest = index / sizes[i];
                  position[i] = index - rest * sizes[i];
                  index = rest;
                }
                return index;
              }
            }
            """);
    Path classes =
        scenario.compile(
            """
            long[] sizes = {7, 11, 13}, position = new long[3];
            long sum = 0;
            for (int round = 0; round < 4; round++) {
              for (long index = 0; index < 100_100; index++) sum += Indexer.locate(index, sizes, position);
              Thread.sleep(400);
            }
            System.out.println(sum);
            """,
            indexer);
    Jvm.Result result = Jvm.java(Jvm.agent("verbose"), "-cp", classes, "app.Main");
    assertThat(result.out().strip()).isEqualTo("19819800");
    assertThat(result.err())
        .contains("locate:5: specialised", "locate:5: resting, as it runs few trips")
        .doesNotContain("too few trips");
  }

  @Test
  void aSiteThatHasSeenNoNegativeDividendIsRightWhenOneComes() throws IOException {
    Path classes =
        scenario.compile(
            """
            var helper = new Helper();
            long wrong = 0;
            for (long sign = 1; sign >= -1; sign -= 2) {
              for (int round = 0; round < 6; round++) {
                for (long q = 0; q < 200_000; q++) wrong += helper.applyAsLong(sign * (q * 3_600_000 + q % 2 * 3_599_999), 3_600_000) == sign * q ? 0 : 1;
                Thread.sleep(round == 0 ? 400 : 30);
              }
            }
            System.out.println(wrong);
            """,
            Files.writeString(scenario.file("Helper.java"), HELPER));
    Jvm.Result result = Jvm.java(Jvm.agent("verbose"), "-cp", classes, "app.Main");
    assertThat(result.out().strip()).isEqualTo("0");
    assertThat(result.err()).contains("specialised for [3600000]");
  }

  @Test
  void worksInANamedModuleOnAnInterruptedThreadAndLeavesJavaLangClosed() throws IOException {
    Path descriptor = Files.writeString(scenario.file("module-info.java"), "module app {}");
    String after =
        """
        Thread.currentThread().interrupt();
        for (int i = 1; i < 9; i++) helper.applyAsLong(99, i);
        wrong += Thread.interrupted() && Thread.activeCount() == 1 ? 0 : 1;
        wrong += Object.class.getModule().isOpen("java.lang", ClassLoader.getSystemClassLoader().getUnnamedModule()) ? 1 : 0;
        """;
    Path classes = compile("new Helper()", "48", after, descriptor);
    assertThat(finalState("-p", classes, "-m", "app/app.Main")).contains("specialised for [");
    assertThat(Jvm.java(Jvm.agent("check"), "-p", classes, "-m", "app/app.Main").quietOutput())
        .isEqualTo("0");
  }

  @Test
  void worksInALoaderThatDelegatesByHandAndLetsItGo() throws IOException {
    String helper =
        """
        (java.util.function.LongBinaryOperator) new ClassLoader(null) {
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            try { byte[] bytes = Main.class.getResourceAsStream("Helper.class").readAllBytes(); return defineClass(name, bytes, 0, bytes.length); }
            catch (java.io.IOException e) { throw new ClassNotFoundException(name); }
          }
        }.loadClass("app.Helper").getConstructor().newInstance()""";
    String after =
        """
        var loader = new java.lang.ref.WeakReference<Object>(helper.getClass().getClassLoader());
        helper = null;
        for (int attempt = 0; attempt < 20 && loader.get() != null; attempt++) System.gc();
        wrong += loader.get() == null ? 0 : 1;
        """;
    assertThat(finalState("-cp", compile(helper, "48", after), "app.Main"))
        .endsWith("specialised for [48]");
  }

  @Test
  void aSettledSiteAllocatesNothingAndThrowsFromTheOriginalInstruction() throws IOException {
    String after =
        """
        var threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 5_000_000; i++) helper.applyAsLong(i, 48);
        wrong += (threads.getCurrentThreadAllocatedBytes() - before) / 10_000;
        try { helper.applyAsLong(1, 0); } catch (ArithmeticException e) {
          wrong += (e.getMessage() + e.getStackTrace()[0]).equals("/ by zeroapp.Helper.applyAsLong(Helper.java:3)") ? 0 : 1;
        }
        """;
    assertThat(
            finalState(
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+ShowHiddenFrames",
                "-cp",
                compile("new Helper()", "48", after),
                "app.Main"))
        .endsWith("specialised for [48]");
  }
}
