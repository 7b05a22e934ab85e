package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Type;

/** Stands in for the recorder. */
public class InstrumenterTest {
  private static final List<String> EVENTS = new ArrayList<>();

  private static final Set<SiteKey> KEYS = new LinkedHashSet<>();

  public static void enter(String key) {
    EVENTS.add("enter " + SiteKey.fromText(key).index());
  }

  public static void record(long dividend, long divisor, String key) {
    EVENTS.add(dividend + " by " + divisor + " at " + SiteKey.fromText(key).index());
    KEYS.add(SiteKey.fromText(key));
  }

  private byte[] instrument(byte[] bytes) throws MalformedClassException {
    return new Instrumenter(Type.getInternalName(InstrumenterTest.class))
        .instrument(bytes, ClassScan.of(bytes), bytes);
  }

  @Test
  void reportsEachEntryAndEachDivisionByAVariableOnce() throws MalformedClassException {
    Map<String, byte[]> classes =
        Fixture.compile(
            """
            static int literal(int x) { return x / 3; }
            static long m(long x, int d) {
              long s = x / 5 + Math.floorMod(x, d);
              for (int j = 0; j < 2; j++) for (int i = 0; i < j + 1; i++) s += i / d + i % d;
              return s;
            }
            """);
    byte[] recording = instrument(classes.get("K"));
    EVENTS.clear();
    assertThat(Fixture.outcome(Fixture.method(Fixture.load(classes, "K", recording), "m"), -10L, 7))
        .isEqualTo("3");
    assertThat(EVENTS)
        .containsExactly(
            "-10 by 7 at 1", "enter 2", "0 by 7 at 2", "enter 2", "0 by 7 at 2", "1 by 7 at 2");
    List<SiteReport> sites = Fixture.rewrite(classes.get("K"), Fixture.forRelease(17)).sites();
    assertThat(KEYS).containsExactly(sites.get(2).key(), sites.get(3).key());
    assertThat(ClassScan.of(recording).marked()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"x / 3, 0, false", "x / d, 1900, true", "x / d, 1995, false"})
  void leavesAMethodWithNothingToRecordOrNoRoom(String division, int padding, boolean changed)
      throws MalformedClassException {
    String method =
        "static int m(int x, int d) { %s return %s; }"
            .formatted("x ^= d;".repeat(padding), division);
    assertThat(instrument(Fixture.compile(method).get("K")) != null).isEqualTo(changed);
  }

  @ParameterizedTest
  @CsvSource({
    "while (x > 9) x /= 3; return x;, true",
    "while (x > 9) x /= 4; return x;, false",
    "'return Integer.divideUnsigned(x, 3);', true"
  })
  void recordsADivisionByALiteralIfItCouldGain(String body, boolean recorded)
      throws MalformedClassException {
    assertThat(instrument(Fixture.compile("static int m(int x) { " + body + " }").get("K")) != null)
        .isEqualTo(recorded);
  }

  @Test
  void acceptsOnlyWhatItCanRecord() throws MalformedClassException {
    byte[] bytes =
        Fixture.compile("static int m(int x) { return Integer.divideUnsigned(x, 7); }").get("K");
    Instrumenter instrumenter = new Instrumenter(Type.getInternalName(InstrumenterTest.class));
    assertThat(instrumenter.accepts(ClassScan.of(bytes))).isTrue();
    assertThat(
            instrumenter.accepts(
                ClassScan.of(Fixture.rewrite(bytes, Fixture.forRelease(17)).rewritten())))
        .isFalse();
    assertThat(
            instrumenter.accepts(
                ClassScan.of(Fixture.withVersion(bytes, ClassScan.NEWEST_VERSION + 1))))
        .isFalse();
  }
}
