package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pins what analysis may conclude where no run-time guard would catch a mistake. */
class UnguardedFactsTest {
  private static final String PAIRED = "quotient and remainder share one division";

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      s += own;                   # true
      s += "text".length();       # true
      s += Other.shared;          # false
      Other.shared = 1;           # false
      s += pulse;                 # false
      pulse = 1;                  # false
      s += other.field;           # false
      other.field = 1;            # false
      s += shared;                # false
      any = Other.class;          # false
      Other o = (Other) any;      # false
      """)
  void pairsTwoReadsOnlyIfNothingBetweenThemRunsCodeOrSynchronises(String between, boolean paired) {
    assertThat(
            isPaired(
                "s += Integer.divideUnsigned(a[0], 7); "
                    + between
                    + " s += Integer.remainderUnsigned(a[0], 7);"))
        .isEqualTo(paired);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      s += Integer.divideUnsigned(own, 7) + Integer.remainderUnsigned(own, 7);                   # true
      s += Integer.divideUnsigned(own, 7) + Integer.remainderUnsigned(twin, 7); # false
      s += Integer.divideUnsigned(a[0], 7) + Integer.remainderUnsigned(a[1], 7); # false
      s += Integer.divideUnsigned(own + 1, 7) + Integer.remainderUnsigned(own + 2, 7); # false
      s += Integer.divideUnsigned(own + 1, 7) + Integer.remainderUnsigned(own + 1, 7); # true
      s += Integer.divideUnsigned(pulse, 7) + Integer.remainderUnsigned(pulse, 7);               # false
      s += Integer.divideUnsigned(other.field, 7) + Integer.remainderUnsigned(other.field, 7);   # false
      int x = own; s += Integer.divideUnsigned(x, 7) + Integer.remainderUnsigned(own, 7) + x;    # true
      s += Integer.divideUnsigned(own, 7); int x = own; s += Integer.remainderUnsigned(x, 7) + x; # false
      s += Integer.divideUnsigned(own, 7); int x = own; s += Integer.remainderUnsigned(x, 7);    # false
      s += Integer.divideUnsigned(a[0], 7); int[] b = a; s += Integer.remainderUnsigned(b[0], 7); # true
      """)
  void pairsTwoReadsOnlyIfTheLaterOneCannotBeSeen(String body, boolean paired) {
    assertThat(isPaired(body)).isEqualTo(paired);
  }

  private static boolean isPaired(String body) {
    List<SiteReport> sites =
        sites("int m(int[] a, Other other, Object any) { int s = 0; " + body + " return s; }");
    assertThat(sites).hasSize(2).allMatch(site -> site.plan() != null);
    return sites.get(0).plan().facts().contains(PAIRED);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      static void m(int[] a) {                  # true
      void m(int[] a) {                         # false
      K(int[] a) {                              # false
      void m(int[] a) { a[0] = shared;          # true
      void m(int[] a) { if (own > 0) shared++;  # false
      void m(int[] a) { try { shared++; } catch (LinkageError e) { } # false
      """)
  void readsAStaticFieldEarlyOnlyIfThatCannotWaitForAnInitialiser(String start, boolean early) {
    assertThat(sites(start + " for (int i = 0; i < a.length; i++) a[i] /= shared; }"))
        .map(Fixture::verdict)
        .containsExactly(early ? "kernel lanes" : "divisor-unavailable");
  }

  private static List<SiteReport> sites(String method) {
    String members =
        "int own, twin; volatile int pulse; static int shared = 7; static class Other { int field; static int shared; }";
    return Fixture.rewrite(
            Fixture.portable(Fixture.compile(members + method)), Fixture.forRelease(17))
        .sites();
  }
}
