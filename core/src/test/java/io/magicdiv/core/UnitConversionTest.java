package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operands;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.objectweb.asm.Opcodes;

class UnitConversionTest {
  private static final String UNIT = "java.util.concurrent.TimeUnit.";

  @ParameterizedTest
  @EnumSource(TimeUnit.class)
  void everyConversionToACoarserUnitIsADivision(TimeUnit from) {
    List<String> methods =
        List.of("toNanos", "toMicros", "toMillis", "toSeconds", "toMinutes", "toHours", "toDays");
    StringBuilder results = new StringBuilder("\"\"");
    for (TimeUnit to : TimeUnit.values()) {
      results.append(
          " + ' ' + @%s.%s(t) + ' ' + @%s.convert(t, @%1$s)"
              .formatted(from, methods.get(to.ordinal()), to));
    }
    assertThat(rewriteAndCompare("return " + results + ";"))
        .hasSize(2 * (TimeUnit.DAYS.ordinal() - from.ordinal()))
        .allMatch(site -> Fixture.verdict(site).equals("literal jit-constant"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      return @MILLISECONDS.toHours(t < 0 ? -t : t);                          # 1
      var unit = @SECONDS; return unit.toDays(t) + unit.name();              # 1
      var unit = @DAYS; return unit.convert(t, @HOURS) + unit.name();        # 1
      return @MILLISECONDS.toHours(t = t + 1) + t;                           # 1
      return (t < 0 ? @SECONDS : @MINUTES).toHours(t);                       # 0
      return @HOURS.convert(java.time.Duration.ofSeconds(t >> 9));           # 0
      """)
  void findsTheUnitWhereItIsCertain(String body, int conversions) {
    assertThat(rewriteAndCompare(body)).hasSize(conversions);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "return @SECONDS.toDays(t + 1); # false",
        "return @DAYS.convert(t, @HOURS); # false",
        "return @SECONDS.toDays(t = t + 1); # true",
        "var unit = @SECONDS; return unit.toDays(t); # true"
      })
  void dropsTheReadOfAUnitThatNothingElseSees(String body, boolean stillRead) {
    byte[] bytes =
        Fixture.compile("static long m(long t) { " + body.replace("@", UNIT) + " }").get("K");
    List<Integer> opcodes = new ArrayList<>();
    Fixture.edited(
        Fixture.rewrite(bytes, Fixture.forRelease(17)).rewritten(),
        (method, instruction) -> opcodes.add(instruction.getOpcode()));
    assertThat(opcodes.contains(Opcodes.GETSTATIC)).isEqualTo(stillRead);
  }

  @Test
  void keepsTheIndexesByWhichProfilesNameOtherDivisions() {
    assertThat(rewriteAndCompare("return @SECONDS.toDays(t) + 99 / (t | 1);"))
        .map(site -> site.key().index() + " " + site.operation())
        .containsExactly("0 long /", "1 TimeUnit.toDays");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "@SECONDS.toDays(t) # 1",
        "@SECONDS.toDays(t) + @SECONDS.toHours(t) + @SECONDS.toMinutes(t) # 0"
      })
  void askingForAReportMakesTheAgentConvertNoMore(String result, int conversions) {
    byte[] bytes =
        Fixture.compile("static long m(long t) { return " + result.replace("@", UNIT) + "; }")
            .get("K");
    assertThat(Fixture.rewriteWithHooks(bytes, Fixture.forRelease(17)).sites())
        .hasSize(conversions);
  }

  private static List<SiteReport> rewriteAndCompare(String body) {
    Map<String, byte[]> classes =
        Fixture.compile("static Object m(long t) { " + body.replace("@", UNIT) + " }");
    Outcome outcome = Fixture.rewrite(classes.get("K"), Fixture.forRelease(17));
    assertThat(outcome.rewritten() == null).isEqualTo(outcome.sites().isEmpty());
    Method original = Fixture.method(Fixture.load(classes, "K", classes.get("K")), "m");
    Method rewritten =
        Fixture.method(
            Fixture.load(
                classes, "K", Objects.requireNonNullElse(outcome.rewritten(), classes.get("K"))),
            "m");
    for (long t : Operands.boundaries(NumberType.LONG)) {
      assertThat(Fixture.outcome(rewritten, t)).isEqualTo(Fixture.outcome(original, t));
    }
    return outcome.sites();
  }
}
