package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

  /**
   * Runs a pattern of divisors through {@code helper} until the site has its verdict, and for a
   * while after.
   */
  private static final String DRIVER =
      """
      java.util.function.LongBinaryOperator helper = %s;
      java.util.function.LongUnaryOperator divisor = i -> args.length + %s;
      long wrong = 0;
      int at = 0;
      """
          + Scenario.untilSaid("Helper.applyAsLong:3: (specialised|resting)", "WORK")
              .concat("for (int round = 0; round < 20; round++) { WORK }")
              .replace(
                  "WORK",
                  """
                  for (int stop = at + 400_000; at != stop; at++) {
                    long x = at * 0x9E3779B97F4A7C15L, d = divisor.applyAsLong(at & Integer.MAX_VALUE), r = x - helper.applyAsLong(x, d) * d;
                    wrong += Math.abs(r) < Math.abs(d) && (r == 0 || (r ^ x) >= 0) ? 0 : 1;
                  }
                  """)
          + "%s System.out.println(wrong);";

  /** Which candidate is faster depends on the machine. */
  private static final String RACED =
      "(specialised.*|resting, as no candidate was clearly faster) .* million a second, ";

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

  /** Returns what verbose says of the helper's site. */
  private static String finalState(Object... arguments) {
    Jvm.Result result = Jvm.java(Jvm.agent("verbose"), List.of(arguments));
    assertThat(result.out().strip()).as(result.err()).isEqualTo("0");
    assertThat(result.err().lines()).allMatch(line -> line.startsWith("magicdiv: "));
    return result
        .err()
        .lines()
        .filter(line -> line.contains("live site app.Helper"))
        .collect(Collectors.joining("\n"));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      1009                                      # million a second, constant .*x, 2 recompilations
      3 + 2 * (i % 3)                           # million a second, constant
      (i < 500 ? 7 : 1009)                      # million a second, row
      1001 + i / 256 % 50 * 37                  # million a second, table
      (i * 0x9E3779B97F4A7C15L >>> 40) + 1      # resting, as it has too many divisors
      -7                                        # resting, as its divisors are negative
      """)
  void followsTheProgram(String pattern, String state) throws IOException {
    assertThat(finalState("-cp", compile("new Helper()", pattern, ""), "app.Main"))
        .containsPattern(state);
  }

  /**
   * Each operation has its own code, and each loop its own ticket, and C2 must see all to be
   * constants.
   */
  @Test
  void sitesOfEveryKindReachC2AndAreRightWhenTheirOperandsChange() throws IOException {
    List<String> operations =
        List.of(
            "(int) x / (int) d",
            "(int) x % (int) d",
            "x / d",
            "x % d",
            "Math.floorMod((int) x, (int) d)",
            "Math.floorDiv(x, (int) d)",
            "Math.floorMod(x, d)",
            "Long.divideUnsigned(x, d)",
            "Integer.remainderUnsigned((int) x, (int) d)");
    String methods =
        IntStream.range(0, operations.size())
            .mapToObj(
                k ->
                    "static long f%d(long x, long d) { return %s; }\n"
                        .formatted(k, operations.get(k)))
            .collect(Collectors.joining());
    String sum =
        IntStream.range(0, operations.size())
            .mapToObj("f%d(x, d)"::formatted)
            .collect(Collectors.joining(" + "));
    String all =
        "package app; class All {\n%s static long sum(long from, long d) { long s = 0; for (long x = from; x < from + 50_000; x++) s += %s; return s; } }"
            .formatted(methods, sum);
    Path classes =
        scenario.compile(
            "long[] d = {3_600_000};"
                + Scenario.untilSaid("All.f8:10: (specialised|resting)", "All.sum(1L << 30, d[0]);")
                + """
                for (long next : new long[] {3_600_000, 77, 64, -5, 1}) for (int round = 0; round < 20; round++) {
                  d[0] = All.sum(-(1L << 30), next) - Plain.sum(-(1L << 30), next);
                  if (d[0] != 0) System.out.println("wrong by " + next);
                }
                """,
            Files.writeString(scenario.file("All.java"), all),
            Files.writeString(scenario.file("Plain.java"), all.replace("All", "Plain")));
    Jvm.Result result = Jvm.java(Jvm.agent("verbose,includes=app.All"), "-cp", classes, "app.Main");
    assertThat(result.out()).isEmpty();
    for (int k = 0; k < operations.size(); k++) {
      assertThat(result.err()).containsPattern("live site app.All.f" + k + ":\\d+: " + RACED);
    }
  }

  @Test
  void aSiteThatThrowsOftenCostsNoOtherItsTrace() throws IOException {
    Path classes =
        scenario.compile(
            """
            var helper = new Helper(); var work = new Work(); int[] one = {1};
            for (int i = 0; i < 300_000; i++) { work.sum(one); try { helper.applyAsLong(i, i & 1); } catch (ArithmeticException e) { } }
            work.divisor = 0;
            try { work.sum(one); } catch (ArithmeticException e) { System.out.println(e.getMessage() + " " + e.getStackTrace()[0]); }
            """,
            Files.writeString(scenario.file("Helper.java"), HELPER));
    Jvm.Result result = Jvm.java(Jvm.agent("verbose"), "-cp", classes, "app.Main");
    assertThat(result.out().strip()).isEqualTo("/ by zero app.Work.sum(Work.java:6)");
    assertThat(result.err()).contains("its divisor is often zero");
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
    assertThat(finalState("-p", classes, "-m", "app/app.Main")).containsPattern(RACED);
    assertThat(
            Jvm.java(
                    Jvm.agent("check"),
                    "-p",
                    scenario.compile("System.out.println(Work.run());", descriptor),
                    "-m",
                    "app/app.Main")
                .quietOutput())
        .isEqualTo(Scenario.RESULT);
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
    assertThat(finalState("-cp", compile(helper, "48", after), "app.Main")).containsPattern(RACED);
  }

  @Test
  void aSettledSiteAllocatesNothingAndThrowsFromItsOwnLine() throws IOException {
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
    assertThat(finalState("-cp", compile("new Helper()", "48", after), "app.Main"))
        .containsPattern(RACED);
  }
}
