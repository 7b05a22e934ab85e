package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plans that would work, and are refused for what is around them. */
class RefusalsTest {
  private static final String MAP =
      "static void m(int[] a, int n, int d) { for (int i = 0; i < n; i++) a[i] = %s; %s }";

  private static String verdicts(Outcome outcome) {
    return outcome.sites().stream().map(Fixture::verdict).collect(Collectors.joining(", "));
  }

  private static byte[] compile(String members) {
    return Fixture.portable(Fixture.compile(members));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      a[i] / d                        # m(a, n, 7);                     # constant-caller
      a[i] / (d + 1)                  # m(a, n, 7);                     # constant-caller
      a[i + 1] / d                    # m(a, n, 7);                     # constant-caller
      a[i] / d + a[i] / 1000          # m(a, n, 7);                     # constant-caller, constant-caller
      a[i] / d                        # m(a, 7, n);                     # kernel lanes
      a[i] / d                        # m(a, n, n); m(a, n, 3 * 5 + 1); # constant-caller
      a[i] / d                        # via(a, 7);                      # constant-caller
      a[i] / d                        # via(a, n);                      # kernel lanes
      a[i] / (d + n)                  # m(a, n, 7);                     # kernel lanes
      a[i] / 1000                     # m(a, n, 7);                     # kernel lanes
      Integer.divideUnsigned(a[i], d) # m(a, n, 7);                     # kernel lanes
      """)
  void aCallersConstantIsLeftToTheJit(String element, String call, String expected) {
    byte[] bytes =
        compile(
            MAP.formatted(element, "")
                + "static void via(int[] a, int d) { m(a, a.length, d); } static void caller(int[] a, int n) { "
                + call
                + " }");
    assertThat(verdicts(Fixture.rewrite(bytes, Fixture.forRelease(17)))).isEqualTo(expected);
    Settings checked = new Settings(Fixture.forRelease(17).target(), Profile.empty(), true);
    assertThat(verdicts(Fixture.rewrite(bytes, checked))).doesNotContain("constant-caller");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
    m(a, n, d);                                 # true
    back(a);                                    # true
    leaf(); leaf();                             # false
    new K().hidden(); new K().sealed();         # false
    new K().open();                             # true
    outside();                                  # true
    Other.IT.getCount(); Other.IT.isEmpty();    # false
    Other.IT.size(); Other.IT.length();         # false
    Other.IT.getAt(n);                          # true
    a.clone(); "".hashCode();                   # false
    ((Runnable) null).run();                    # true
    """)
  void aMethodThatMightRecurseKeepsItsFrame(String call, boolean refused) {
    String others =
        """
      static void back(int[] a) { m(a, a.length, a[0]); } static void leaf() { Math.abs(1); }
      private void hidden() {} final void sealed() {} void open() {} static native void outside();
      interface Other { Other IT = null; int getCount(); boolean isEmpty(); int size(); int length(); int getAt(int i); }
      """;
    assertThat(
            verdicts(
                Fixture.rewrite(
                    compile(MAP.formatted("a[i] / d", call) + others), Fixture.forRelease(17))))
        .isEqualTo(refused ? "recursive-method" : "kernel lanes");
  }

  @ParameterizedTest
  @CsvSource({
    "static void main, Other.visit(), false",
    "void add, ((java.util.List<K>) null).add(0), true",
    "void notify, notify(), false",
    "void compute, a.clone(), true",
    "void m, a.clone(), false"
  })
  void theNameOfAMethodTellsWhetherTheJdkMightCallItBack(
      String head, String call, boolean refused) {
    String method =
        MAP.replace("static void m", head)
            .formatted("a[i] / d", call.replace("(0)", "(null)") + ";")
            .replace("int d)", "int d) throws Exception");
    assertThat(
            verdicts(
                Fixture.rewrite(
                    compile(method + "static class Other { static void visit() {} }"),
                    Fixture.forRelease(17))))
        .isEqualTo(refused ? "recursive-method" : "kernel lanes");
  }

  @ParameterizedTest
  @CsvSource({"a[i] / d, n", "a[i + 1] / d, n", "a[i] / d, a.length"})
  void aMethodNeverGrowsPastALimitOfTheJit(String element, String bound)
      throws MalformedClassException {
    for (int limit : new int[] {325, 8_000}) {
      int rewritten = 0;
      int refused = 0;
      for (int length = limit - 280; length < limit - 24; length += 36) {
        String padding = "d ^= n;".repeat(length / 4) + "switch (d) { case 1: }";
        byte[] bytes = compile(MAP.replace("< n", "< " + bound).formatted(element, padding));
        Outcome outcome = Fixture.rewrite(bytes, Fixture.forRelease(17));
        if (ClassScan.of(bytes).methods().get(1).codeLength() > limit) {
          continue;
        }
        if (outcome.rewritten() == null) {
          refused++;
          assertThat(verdicts(outcome))
              .isEqualTo(limit == 325 ? "inlining-limit" : "method-too-large");
        } else {
          rewritten++;
          assertThat(ClassScan.of(outcome.rewritten()).methods().get(1).codeLength())
              .isLessThanOrEqualTo(bound.equals("n") ? limit : 8_000);
        }
      }
      assertThat(rewritten).isPositive();
      assertThat(refused > 0).isEqualTo(bound.equals("n") || limit == 8_000);
    }
  }

  @ParameterizedTest
  @CsvSource({"77, 1", "78, 0"})
  void conversionsOfUnitsCountAgainstThatLimit(int padding, int expected) {
    String body =
        "t = java.util.concurrent.TimeUnit.SECONDS.toDays(t);" + "x ^= d;".repeat(padding);
    byte[] bytes = compile("static long m(long t, int x, int d) { " + body + " return t; }");
    assertThat(Fixture.rewrite(bytes, Fixture.forRelease(17)).sites()).hasSize(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      a[i] / d         # 0     # 0  # kernel deferred
      a[i] / d         # 9999  # 0  # kernel deferred
      a[i] / d         # 10000 # 0  # profiled jit-constant
      a[i] / d         # 10000 # 4  # kernel deferred
      (int) (hash(i) / d) # 0  # 0  # hoisted high
      """)
  void withoutLiveSitesAnOutlinedLoopIsLeftForItsKernelUnlessItRunsShort(
      String element, long executions, int lengthBucket, String expected)
      throws MalformedClassException {
    byte[] bytes =
        compile(MAP.formatted(element, "") + "static long hash(long x) { return x * x; }");
    Long[] runs = {0L, 0L, 0L, 0L, 0L};
    runs[lengthBucket] = lengthBucket == 0 ? executions / 2 : executions / 1_000;
    SiteProfile recorded =
        new SiteProfile(
            Fixture.rewrite(bytes, Fixture.forRelease(17)).sites().get(0).key(),
            executions,
            List.of(new DivisorCount(48, executions)),
            0,
            31,
            true,
            List.of(runs));
    Settings settings =
        new Settings(
            Fixture.forRelease(17).target(),
            executions == 0 ? Profile.empty() : new Profile(List.of(recorded), List.of()),
            false);
    assertThat(
            verdicts(
                new Rewriter(settings)
                    .rewrite(bytes, ClassScan.of(bytes), new TestHost().withoutLiveSites(), true)))
        .isEqualTo(expected);
    TestHooks.reset();
  }

  @Test
  void aPlanNeedsALoaderThatGivesItsJdkClasses() throws MalformedClassException {
    byte[] bytes =
        compile(
            MAP.formatted("(int) (hash(i) / d)", "")
                + "static long hash(long x) { return x * x; }");
    Host host = new TestHost("java/lang/Math").withoutLiveSites();
    assertThat(
            verdicts(
                new Rewriter(Fixture.forRelease(17))
                    .rewrite(bytes, ClassScan.of(bytes), host, true)))
        .isEqualTo("loader-refuses");
  }
}
