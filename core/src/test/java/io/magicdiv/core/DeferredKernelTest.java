package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.scan.LoopOutline;
import io.magicdiv.core.scan.MalformedClassException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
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
      FOR { long q = ld / a[i]; la[i] = ld - q * a[i]; ld = q; } # [true]
      FOR ld += la[i] / a[i];                                    # [false]
      FOR la[i] /= a[i];                                         # [false]
      FOR { ld /= a[i]; la[i] /= o[i]; }                         # [true, false]
      s /= d; FOR { la[i] = la[i] / 7 / o[i]; ld /= a[i]; }      # [false, true]
      """)
  void tellsAChainFromQuotientsThatAreIndependent(String body, String expected)
      throws MalformedClassException {
    DeferredKernel loop = defer(body, 0);
    List<Boolean> chains = new ArrayList<>();
    for (int site : loop.liveSites()) {
      chains.add(loop.isChain(site));
    }
    assertThat(chains).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      FOR o[i] = a[i] / d;                              # 7  # wide, counter -1 by 1
      FOR o[i + s] = a[i] / d;                          # 7  # wide, counter -1 by 1, workspace
      for (int i = n; i > 0; i -= 2) o[i] /= d;         # 7  # wide, counter -1 by -2
      FOR ld += a[i] / d;                               # 7  # wide, counter 0 by 1, workspace
      int i = 0; do s += a[i] / d; while (++i < n);     # 7  # wide, counter 1 by 1, workspace
      FOR la[i] /= ld;                                  # 7  # estimate-refined, counter -1 by 1
      FOR la[i] /= ld;                                  # 60 # estimate-compared, counter -1 by 1
      FOR o[i] = a[i] > 0 ? a[i] / d : 0;               # 7  # null, conditional
      FOR if (a[i] > 0) o[i] /= d;                      # 7  # null
      FOR s = (s + a[i]) / d;                           # 7  # null
      FOR s = ((s * 31 + 1) * 33 + 2) * 35 + a[i] / d;  # 7  # BUSY_LOOP
      """)
  void describesWhatItBuilds(String body, int bitsSeen, String expected)
      throws MalformedClassException {
    long[] seen = new long[LoopOutline.ARGUMENTS];
    Arrays.fill(seen, (1L << bitsSeen) - 1);
    assertThat(describe(defer(body, 0).build(seen, false))).isEqualTo(expected);
  }

  private static String describe(DeferredKernel.Result result) {
    if (result instanceof DeferredKernel.Refusal refusal) {
      return refusal.reason() + (refusal.dividesConditionally() ? ", conditional" : "");
    }
    DeferredKernel.Built built = (DeferredKernel.Built) result;
    return "%s, counter %d by %d%s"
        .formatted(
            built.plans().get(0).sequence(),
            built.counter(),
            built.step(),
            built.needsWorkspace() ? ", workspace" : "");
  }

  @Test
  void knowsItsOwnLiveSitesAndEstimatesItsTrips() {
    DeferredKernel loop = defer("s /= d; FOR o[i] = a[i] / d + a[i] / 7 + a[i] % s; s /= d;", 0);
    assertThat(loop.liveSites()).isEqualTo(List.of(2, 3));
    long[] seen = new long[LoopOutline.ARGUMENTS];
    seen[LoopOutline.REFERENCES] = 10;
    seen[LoopOutline.REFERENCES + 1] = 500;
    assertThat(loop.estimateTrips(seen)).isEqualTo(490);
  }

  @Test
  void loopsInOtherPlacesOrClassesHaveOtherFingerprints() {
    String two = "FOR o[i] /= d; FOR a[i] /= d;";
    assertThat(
            Stream.of(defer(two, 0), defer(two, 1), defer(two.replace("/=", "%="), 0))
                .map(DeferredKernel::fingerprint))
        .doesNotHaveDuplicates();
  }
}
