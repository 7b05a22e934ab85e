package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.scan.LoopOutline;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.strategy.Reason;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With AVX-512, a loop with constant divisors is left to C2 wherever that may be the faster. */
class JitRivalTest {
  private static final int TRIPS = 2_000;

  @AfterEach
  void forgetLoops() {
    TestHooks.reset();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      int i = 0; i < n; i++      # 0 # 0 # false
      int i = 0; i < n; i++      # 5 # 5 # false
      int i = 0; i < n; i++      # 0 # 1 # false
      int i = 0; i < n; i++      # 1 # 0 # true
      int i = n - 1; i >= 0; i-- # 1 # 0 # false
      int i = n - 1; i >= 0; i-- # 0 # 1 # true
      """)
  void aKernelRunsOnlyIfItLoadsBehindItsStores(String header, int to, int from, boolean runs) {
    Map<String, byte[]> classes =
        Fixture.compile(
            "static int m(int[] a, int[] o, int to, int from, int n) { for (%s) o[to + i] = a[from + i] / 1000; return 0; }"
                .formatted(header));
    Outcome outcome =
        Fixture.rewriteWithHooks(Fixture.portable(classes), Fixture.forTarget("21 AVX512"));
    long before = TestHooks.usefulCalls();
    assertThat(run(classes, outcome.rewritten(), to, from))
        .isEqualTo(run(classes, classes.get("K"), to, from));
    assertThat(TestHooks.usefulCalls() > before).isEqualTo(runs);
  }

  private static String run(Map<String, byte[]> classes, byte[] version, int to, int from) {
    Method method = Fixture.method(Fixture.load(classes, "K", version), "m");
    int[] dividends = new SplittableRandom(1).ints(TRIPS + from).toArray();
    int[] quotients = new int[TRIPS + to];
    return Fixture.outcome(method, dividends, quotients, to, from, TRIPS)
        + Arrays.toString(quotients);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      o[i] = a[i] / d; s += a[i];     # 21 AVX512 # CONSTANT_CALLER
      o[i + s] = a[i] / d; t += a[i]; # 21 AVX512 # CONSTANT_CALLER
      o[i] = a[i] / d; s += a[i];     # 25 AVX512 # JIT_HANDLES_LITERAL
      s += a[i] / d;                  # 21 AVX512 # JIT_HANDLES_LITERAL
      """)
  void liveSitesAreToldIfTheirGuardWouldBeInTheWay(String body, String target, Reason reason)
      throws MalformedClassException {
    String source =
        """
        static int m(int[] a, int[] o, int n, int d, int s, int t) { for (int i = 0; i < n; i++) { %s } return s + t; }
        static int caller(int[] a, int[] o, int n) { return m(a, o, n, 1000, n, n); }
        """;
    Fixture.rewriteWithHooks(
        Fixture.portable(Fixture.compile(source.formatted(body))), Fixture.forTarget(target));
    long[] seen = new long[LoopOutline.ARGUMENTS];
    Arrays.fill(seen, 1000);
    assertThat(((DeferredKernel.Refusal) TestHooks.deferred(0).build(seen, false)).reason())
        .isEqualTo(reason);
  }
}
