package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.scan.LoopOutline;
import io.magicdiv.core.scan.MalformedClassException;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the agent is told of a loop and its kernel. */
class DeferredKernelTest {
  @AfterEach
  void forgetLoops() {
    TestHooks.reset();
  }

  private static DeferredKernel defer(String body, int loop) {
    TestHooks.reset();
    String method =
        "static long m(int[] a, int[] o, long[] la, int n, int d, int s, long ld) { %s return s + ld; }";
    Fixture.rewriteWithHooks(
        Fixture.portable(
            Fixture.compile(method.formatted(body.replace("FOR", "for (int i = 0; i < n; i++)")))),
        Fixture.forTarget("21 AVX512"));
    return TestHooks.deferred(loop);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      FOR o[i] = a[i] / d;                          # 7    # wide + 1, wide + 1
      FOR o[i] = a[i] / d;                          # 8    # shift + 0, shift + 0
      FOR o[i] = a[i] / 7;                          # 8    # wide + 0, wide + 0
      FOR o[i + s] = a[i] / d;                      # 7    # wide + 1, wide + 1 with a workspace
      FOR ld += a[i] / d;                           # 7    # wide + 1 with a workspace, wide + 1 with a workspace
      FOR la[i] /= ld;                              # 7    # high + 1, estimate-refined + 1
      FOR o[i] = a[i] > 0 ? a[i] / d : 0;           # 7    # wide + 1, wide + 1
      FOR s = (s + a[i]) % d;                       # 7    # wide-direct + 1 with a workspace
      FOR if (a[i] > 0) o[i] /= d;                  # 7    # it stores on only some trips
      FOR o[s] = a[i] / d;                          # 7    # it stores to the same element on every trip
      for (int i = 1; i < n; i *= 2) o[i] /= d;     # 7    # it does not count in fixed steps to a fixed bound
      """)
  void buildsItsCandidatesOrSaysWhatStoodInTheWay(String body, long valueSeen, String expected)
      throws MalformedClassException {
    long[] seen = new long[LoopOutline.ARGUMENTS];
    Arrays.fill(seen, valueSeen);
    assertThat(describe(defer(body, 0).build(TestHooks.BASE, seen, false))).isEqualTo(expected);
  }

  /** Gives each candidate's sequence, and how many kernels for other divisors stand behind it. */
  private static String describe(DeferredKernel.Result result) {
    return result instanceof DeferredKernel.Built built
        ? built.candidates().stream()
            .map(
                each ->
                    each.plans().get(0).sequence()
                        + " + "
                        + (each.classFiles().size() - 1)
                        + (each.needsWorkspace() ? " with a workspace" : ""))
            .collect(Collectors.joining(", "))
        : ((DeferredKernel.Refusal) result).cause();
  }

  @Test
  void aPowerOfTwoAmongOtherDivisorsKeepsAKernelForThose() throws MalformedClassException {
    long[] seen = new long[LoopOutline.ARGUMENTS];
    Arrays.fill(seen, 8);
    assertThat(describe(defer("FOR o[i] = a[i] / d;", 0).build(TestHooks.BASE, seen, true)))
        .isEqualTo("shift + 1, shift + 1");
  }
}
