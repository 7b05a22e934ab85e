package io.magicdiv.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.scan.MethodScan;
import io.magicdiv.core.strategy.Reason;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Classes that are large or tangled get an answer in a bounded number of steps. */
class LimitsTest {
  private static final String HEAD = "static int f#(int[] a, int n, int d) { int r = 0, x = d; ";
  private static final String SIMPLE =
      "static void simple(int[] a, int d) { for (int i = 0; i < a.length; i++) a[i] /= d; }";

  private static String nest(int depth, int divisions) {
    return HEAD
        + IntStream.range(0, depth)
            .mapToObj(k -> "for (int i@ = 0; i@ < n; i@++)".replace("@", "" + k))
            .collect(Collectors.joining())
        + "{"
        + "r += r / d;".repeat(divisions)
        + "} return r; }";
  }

  private static List<SiteReport> sites(String members) {
    return Fixture.rewrite(Fixture.compile(members).get("K"), Fixture.forRelease(17)).sites();
  }

  @Test
  void aMethodPastTheBudgetIsSkippedAndTheNextIsNot() {
    String tangled =
        HEAD
            + "for (int i = 0; i < n; i++) {"
            + "if (r < x) x += r % d; else r += x / d;".repeat(300)
            + "} return r; }";
    assertThat(sites(tangled.replace("#", "") + SIMPLE).stream().map(Fixture::verdict).distinct())
        .containsExactly("over-budget", "kernel lanes");
  }

  @Test
  void theBudgetAlsoHoldsForTheWholeClass() {
    String methods =
        IntStream.range(0, 200)
            .mapToObj(k -> nest(2, 8).replace("#", "" + k))
            .collect(Collectors.joining());
    List<SiteReport> sites = sites(methods);
    assertThat(sites.get(0).plan()).isNotNull();
    assertThat(sites.get(sites.size() - 1).reason()).isEqualTo(Reason.OVER_BUDGET);
  }

  @Test
  void aClassWithTooMuchCodeThatDividesIsRefusedUnread() throws MalformedClassException {
    String methods =
        IntStream.range(0, 7)
            .mapToObj(k -> (HEAD + "r /= d;".repeat(10_000) + "return r; }").replace("#", "" + k))
            .collect(Collectors.joining());
    assertThat(ClassScan.of(Fixture.compile(methods).get("K")).refusal())
        .contains("limit of 256 KB");
    assertThat(sites(methods)).isEmpty();
  }

  @Test
  void theLimitsOnSizeAreExact() {
    assertThat(refusal(1 << 20, 200 << 10, 56 << 13)).isNull();
    assertThat(refusal(1 << 20, 200 << 10, (56 << 13) + 8)).contains("256 KB");
    assertThat(refusal(4 << 20, 1, 0)).isNull();
    assertThat(refusal((4 << 20) + 1, 1, 0)).contains("4 MB");
    assertThat(refusal((4 << 20) + 1, 0, 0)).isNull();
  }

  private static String refusal(int size, int codeLength, long frameSlots) {
    BitSet none = new BitSet();
    MethodScan method =
        new MethodScan(
            0,
            0,
            codeLength,
            1,
            false,
            false,
            false,
            none,
            none,
            none,
            none,
            List.of(),
            List.of(),
            0,
            0,
            frameSlots,
            false);
    return new ClassScan(size, 61, false, false, false, "K", List.of(method)).refusal();
  }

  @Test
  void aClassWithAnUnknownAttributeOfCodeIsLeftAlone() {
    byte[] bytes = Fixture.compile(SIMPLE).get("K");
    byte[] renamed =
        new String(bytes, ISO_8859_1)
            .replace("LineNumberTable", "LineNumberTabel")
            .getBytes(ISO_8859_1);
    Outcome outcome = Fixture.rewrite(renamed, Fixture.forRelease(17));
    assertThat(outcome.rewritten()).isNull();
    assertThat(outcome.sites()).map(Fixture::verdict).containsExactly("unknown-attribute");
  }
}
