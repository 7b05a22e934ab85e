package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operands;
import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.core.strategy.Reason;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Opcodes;

class ProfilePlanningTest {
  private static final Map<String, byte[]> CLASSES =
      Fixture.compile(
          """
          static long single(long x, long d) { return x / d; }
          static long floor(long x, long d) { return Math.floorMod(x, (int) d); }
          static long unsigned(long x, long d) { return Long.remainderUnsigned(x, d); }
          static long hash(long x, long d) { return (int) x % (int) d; }
          static long lookup(long x, long d) { int at = ((int) x & 7) % (int) d; return (new int[8])[at]; }
          static long digits(long x, long d) { long s = 0; for (int k = 0; x != 0 && k < 70; x /= d, k++) s += x % d; return s; }
          static long intDigits(long x, long d) { int s = 0, r = (int) d; for (int n = (int) x; n > 0 && s < 70; n /= r) s++; return s; }
          static long counted(long x, long d) { long s = 0; for (int i = 0; i < (x & 63); i++) s += (x + i) / d; return s; }
          static long nested(long x, long d) { long s = 0; int n = (int) x & 7; for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) s += (x + i) / d; return s; }
          static long varying(long x, long d) { long s = 0; for (long i = d; i < d + 20; i++) s += x / i; return s; }
          """);
  private static final byte[] BYTES = Fixture.withVersion(CLASSES.get("K"), Opcodes.V17);

  @ParameterizedTest(name = "{0} {1} {2} run {4}: {6}")
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          single    # 10000 # 48:100        # 0  # 0   # 63 # profiled jit-constant (recorded divisors [48])
          single    # 9999  # 48:100        # 0  # 0   # 63 # cold
          single    # 10000 # 48:90 5:10    # 10 # 0   # 63 # profiled jit-constant (recorded divisors [48, 5])
          single    # 10000 # 48:50 5:40    # 0  # 0   # 63 # profiled jit-constant (recorded divisors [48, 5])
          single    # 10000 # 48:50 5:50    # 50 # 0   # 63 # many-divisors
          single    # 10000 # 48:50 5:39    # 0  # 0   # 63 # many-divisors
          single    # 10000 # 64:100        # 0  # 0   # 63 # profiled jit-constant (recorded divisors [64])
          floor     # 10000 # 64:100        # 0  # 0   # 63 # profiled shift (recorded divisors [64])
          single    # 10000 # 0:100         # 0  # 0   # 63 # divisor-not-positive
          single    # 10000 # 301:100       # 0  # 0   # 28 # profiled wide (recorded divisors [301])
          single    # 10000 # 301:100       # 0  # 0   # 29 # profiled jit-constant (recorded divisors [301])
          single    # 10000 # 5000000000:100 # 0 # 0   # 20 # profiled jit-constant (recorded divisors [5000000000])
          floor     # 10000 # 48:100        # 0  # 0   # 63 # profiled jit-constant (recorded divisors [48])
          floor     # 10000 # 4294967344:100 # 0 # 0   # 63 # divisor-not-positive
          unsigned  # 10000 # 48:100        # 0  # 0   # 63 # profiled high (recorded divisors [48])
          hash      # 10000 # 48:100        # 0  # 0   # 31 # profiled jit-constant (recorded divisors [48])
          lookup    # 10000 # 48:100        # 0  # 0   # 31 # table-index
          single    # 10000 # 3:40 5:30 7:20 9:10 # 0 # 0 # 63 # profiled jit-constant (recorded divisors [3, 5, 7, 9])
          digits    # 10000 # 10:100        # 0  # 31  # 63 # profiled jit-constant (quotient and remainder share one division; carried chain; recorded divisors [10])
          digits    # 12800 # 3:30 5:30     # 0  # 32  # 63 # hoisted high (quotient and remainder share one division; carried chain)
          intDigits # 10000 # 10:100        # 0  # 2   # 31 # profiled jit-constant (dividend in 1..2147483647; carried chain; recorded divisors [10])
          counted   # 10000 # 3:30 5:30     # 0  # 16  # 63 # hoisted high
          counted   # 10000 # 3:30 5:30     # 0  # 1   # 63 # many-divisors
          counted   # 100   # 3:30 5:30     # 0  # 1   # 63 # hoisted high
          nested    # 10000 # 3:30 5:30     # 0  # 2   # 63 # hoisted high
          varying   # 10000 # 3:30 5:30     # 0  # 20  # 52 # many-divisors
          varying   # 9999  # 3:30 5:30     # 0  # 20  # 51 # divisor-varies
          """)
  void specialisesOnlyWhatPaysAndNeverChangesAResult(
      String method,
      long executions,
      String shares,
      int irregular,
      int runLength,
      int bits,
      String expected) {
    List<DivisorCount> divisors =
        Stream.of(shares.split(" "))
            .map(share -> share.split(":"))
            .map(
                parts ->
                    new DivisorCount(
                        Long.parseLong(parts[0]), executions * Long.parseLong(parts[1]) / 100))
            .toList();
    List<Long> runs = new ArrayList<>(Collections.nCopies(5, 0L));
    runs.set(
        runLength < 4 ? 0 : runLength < 16 ? 1 : 2, runLength == 0 ? 0 : executions / runLength);
    SiteProfile record =
        new SiteProfile(
            key(method), executions, divisors, executions * irregular / 100, bits, false, runs);

    Outcome outcome = rewrite(record);
    SiteReport site = first(outcome, method);
    assertThat(site.plan() == null ? site.reason().id() : site.plan().describe())
        .isEqualTo(expected);
    assertThat(site.profile()).isNotNull();
    Method original = Fixture.method(Fixture.load(CLASSES, "K", BYTES), method);
    Method rewritten = Fixture.method(Fixture.load(CLASSES, "K", outcome.rewritten()), method);
    for (long d : new long[] {divisors.get(0).divisor(), 5, 0, -1}) {
      for (long x : Operands.boundaries(NumberType.LONG)) {
        assertThat(Fixture.outcome(rewritten, x, d)).isEqualTo(Fixture.outcome(original, x, d));
      }
    }
  }

  @Test
  void ignoresARecordOfOtherCode() {
    SiteKey key = key("single");
    SiteKey old = new SiteKey("K", "single", key.descriptor(), 0, "00000000");
    Outcome outcome = rewrite(hot(old));
    assertThat(first(outcome, "single").reason()).isEqualTo(Reason.NOT_IN_LOOP);
    assertThat(outcome.sites())
        .filteredOn(SiteReport::staleProfile)
        .containsExactly(first(outcome, "single"));
    assertThat(rewrite(hot(old), hot(key)).sites()).noneMatch(SiteReport::staleProfile);
  }

  @ParameterizedTest
  @CsvSource({
    "x + 1, x + 1, true",
    "x + 1, x - 1, false",
    "x + 100, x + 101, false",
    "x + 100000, x + 100001, false",
    "x + d, d + x, false",
    "f, g, false",
    "Math.abs(x), Integer.signum(x), false",
    "x += 2, x += 3, false"
  })
  void theFingerprintFollowsTheCodeButNotItsLines(String before, String after, boolean same) {
    String method = "static int f, g; static int m(int x, int d) { return (%s) / d; }";
    List<String> codes =
        Stream.of(method.formatted(before), "\n\n" + method.formatted(after))
            .map(
                source ->
                    Fixture.rewrite(Fixture.compile(source).get("K"), Fixture.forRelease(17))
                        .sites()
                        .get(0)
                        .key()
                        .code())
            .toList();
    assertThat(codes.get(0)).hasSize(8);
    assertThat(codes.get(0).equals(codes.get(1))).isEqualTo(same);
  }

  @Test
  void mergingAddsCountsAndKeepsTheWidestDividends() {
    SiteKey key = key("single");
    List<DivisorCount> many =
        LongStream.rangeClosed(41, 48).mapToObj(d -> new DivisorCount(d, 5)).toList();
    SiteProfile first = new SiteProfile(key, 40, many, 1, 9, true, List.of(1L, 2L, 3L, 4L, 5L));
    SiteProfile second =
        new SiteProfile(
            key,
            60,
            List.of(new DivisorCount(48, 1), new DivisorCount(7, 59)),
            2,
            12,
            false,
            List.of(1L, 1L, 1L, 1L, Long.MAX_VALUE));
    Profile merged =
        new Profile(List.of(first), List.of("B")).plus(new Profile(List.of(second), List.of("A")));
    SiteProfile sum = merged.sites().get(0);
    assertThat(sum.divisors())
        .map(DivisorCount::divisor)
        .containsExactly(7L, 48L, 41L, 42L, 43L, 44L, 45L, 46L);
    assertThat(sum)
        .isEqualTo(
            new SiteProfile(
                key, 100, sum.divisors(), 3, 12, true, List.of(2L, 3L, 4L, 5L, Long.MAX_VALUE)));
    assertThat(first.shareInRunsOf(16)).isEqualTo((3 * 16 + 4 * 64 + 5 * 256) / 40.0);
    assertThat(merged.unrecorded()).containsExactly("A", "B");
    assertThat(merged.executions()).isEqualTo(100);
    assertThat(List.of(merged.covers("K"), merged.covers("A"))).containsExactly(true, false);
  }

  private static SiteProfile hot(SiteKey key) {
    return new SiteProfile(
        key,
        50_000,
        List.of(new DivisorCount(48, 50_000)),
        0,
        63,
        true,
        Collections.nCopies(5, 0L));
  }

  private static Outcome rewrite(SiteProfile... records) {
    return Fixture.rewrite(
        BYTES,
        new Settings(
            Fixture.forRelease(17).target(), new Profile(List.of(records), List.of()), false));
  }

  private static SiteKey key(String method) {
    return first(rewrite(), method).key();
  }

  private static SiteReport first(Outcome outcome, String method) {
    return outcome.sites().stream()
        .filter(site -> site.key().methodName().equals(method))
        .findFirst()
        .orElseThrow();
  }
}
