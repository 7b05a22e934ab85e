package io.magicdiv.core.sequence;

import static io.magicdiv.core.expr.NumberType.INT;
import static io.magicdiv.core.expr.NumberType.LONG;
import static io.magicdiv.core.sequence.Formulas.check;
import static io.magicdiv.core.sequence.Formulas.checkFormula;
import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operands;
import io.magicdiv.core.expr.Rounding;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class SequenceTest {
  private static final List<Interval> NARROW =
      List.of(
          new Interval(0, 255),
          new Interval(-128, 127),
          new Interval(0, 32_767),
          new Interval(0, 65_535),
          new Interval(-32_768, 32_767));

  static Stream<Arguments> generalSequences() {
    List<Arguments> cases = new ArrayList<>();
    for (Rounding rounding : Rounding.values()) {
      for (Sequence sequence :
          List.of(Wide.PLAIN, Wide.DIRECT_REMAINDER, Lanes.INSTANCE, Reciprocal.INSTANCE)) {
        cases.add(Arguments.of(sequence.name(), sequence, Division.of(rounding, INT)));
        cases.add(
            Arguments.of(
                sequence.name(),
                sequence,
                new Division(rounding, INT, new Interval(0, Integer.MAX_VALUE))));
        cases.add(
            Arguments.of(
                sequence.name(), sequence, new Division(rounding, LONG, Interval.UNSIGNED_INT)));
      }
      for (Sequence sequence :
          List.of(
              High.forRelease(17),
              High.forRelease(18),
              Lanes.HALVES,
              Estimate.REFINED,
              Estimate.COMPARED)) {
        cases.add(Arguments.of(sequence.name(), sequence, Division.of(rounding, LONG)));
        cases.add(
            Arguments.of(
                sequence.name(),
                sequence,
                new Division(rounding, LONG, new Interval(0, Long.MAX_VALUE))));
      }
      cases.add(
          Arguments.of(
              "complement",
              Complement.INSTANCE,
              new Division(rounding, LONG, new Interval(0, Long.MAX_VALUE))));
      if (rounding != Rounding.UNSIGNED) {
        cases.add(Arguments.of("wide", Wide.PLAIN, new Division(rounding, LONG, Interval.INT)));
        cases.add(Arguments.of("barrett", Barrett.INSTANCE, Division.of(rounding, LONG)));
        cases.add(
            Arguments.of(
                "barrett",
                Barrett.INSTANCE,
                new Division(rounding, LONG, new Interval(0, Long.MAX_VALUE))));
        cases.add(Arguments.of("jit", JitConstant.INSTANCE, Division.of(rounding, LONG)));
      }
    }
    return cases.stream();
  }

  @ParameterizedTest(name = "{0} {2}")
  @MethodSource("generalSequences")
  void isExactWhereItsProofIsTightest(String name, Sequence sequence, Division division) {
    int checked = 0;
    for (long d : Operands.boundaries(division.type())) {
      if (division.isGeneralDivisor(sequence, d)) {
        for (long x : Operands.tightest(division.range(), d)) {
          checked += check(sequence, division, x, d) ? 1 : 0;
        }
      }
    }
    assertThat(checked).isGreaterThan(50);
  }

  @Property(seed = "1", tries = 400)
  void intSequencesAreExact(
      @ForAll int x,
      @ForAll int bits,
      @ForAll @IntRange(max = 29) int shift,
      @ForAll Rounding rounding) {
    Division division = Division.of(rounding, INT);
    long d = (int) (bits * 0x9E3779B97F4A7C15L >>> 32) >>> shift;
    for (Sequence sequence :
        List.of(Wide.PLAIN, Wide.DIRECT_REMAINDER, Lanes.INSTANCE, Reciprocal.INSTANCE)) {
      if (division.isGeneralDivisor(sequence, d)) {
        assertThat(check(sequence, division, x * 0x9E3779B9, d)).isTrue();
      }
    }
  }

  @Property(seed = "2", tries = 400)
  void longSequencesAreExact(
      @ForAll long x,
      @ForAll long bits,
      @ForAll @IntRange(min = 1, max = 60) int shift,
      @ForAll Rounding rounding) {
    long d = bits * 0x9E3779B97F4A7C15L >>> shift | 3;
    assertThat(check(High.forRelease(17), Division.of(rounding, LONG), x * 0x9E3779B97F4A7C15L, d))
        .isTrue();
  }

  @Test
  void theUnsignedAddDoesNotOverflow() {
    for (Sequence sequence : List.of(Wide.PLAIN, Lanes.INSTANCE, Reciprocal.INSTANCE)) {
      Formula formula =
          Division.of(Rounding.UNSIGNED, INT)
              .formula(sequence, Expr.ofInt((int) 3_758_096_384L), Expr.ofInt(7));
      assertThat(formula.quotient()).isEqualTo(Expr.ofInt(536_870_912));
    }
  }

  @ParameterizedTest
  @EnumSource(Rounding.class)
  void narrowIsExactForLiteralAndRunTimeDivisors(Rounding rounding) {
    long[] divisors =
        LongStream.concat(LongStream.range(3, 70), LongStream.of(Operands.boundaries(INT)))
            .toArray();
    for (Interval range : NARROW) {
      Division division = new Division(rounding, INT, range);
      boolean covered = rounding != Rounding.UNSIGNED || range.isNonNegative();
      assertThat(Narrow.covers(division, Expr.input("d", INT))).isEqualTo(covered);
      for (long d : divisors) {
        if (covered && division.isGeneralDivisor(Narrow.INSTANCE, d)) {
          for (long x : Operands.tightest(range, d)) {
            check(Narrow.INSTANCE, division, x, d);
          }
        }
      }
    }
  }

  @Test
  void narrowCoversWiderDividendsOnlyWhereALiteralAllows() {
    SplittableRandom random = new SplittableRandom(3);
    int covered = 0;
    for (int round = 0; round < 4_000; round++) {
      int max = random.nextInt(65_536, 1 << 19);
      Interval range = new Interval(random.nextBoolean() ? 0 : -max, max);
      Division division = new Division(Rounding.values()[random.nextInt(3)], INT, range);
      int d = random.nextInt(3, 3_000) | 3;
      assertThat(Narrow.covers(division, Expr.input("d", INT))).isFalse();
      if (Narrow.covers(division, Expr.ofInt(d))) {
        covered++;
        for (long x : Operands.tightest(range, d)) {
          checkFormula(
              division.formula(Narrow.INSTANCE, Expr.input("x", INT), Expr.ofInt(d)),
              division,
              x,
              d);
        }
      }
    }
    assertThat(covered).isGreaterThan(100);
    assertThat(
            Narrow.covers(
                new Division(Rounding.TRUNCATE, INT, new Interval(-32_769, 0)),
                Expr.input("d", INT)))
        .isFalse();
    assertThat(
            Narrow.covers(
                new Division(Rounding.FLOOR, INT, new Interval(-65_536, 0)), Expr.input("d", INT)))
        .isTrue();
    assertThat(Narrow.covers(Division.of(Rounding.TRUNCATE, LONG), Expr.ofLong(7))).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "0, 65025, 255, (x * 32897) >>> 23",
    "0, 255, 3, (x * 171) >>> 9",
    "0, 1, 3, x >>> 1",
    "0, 2, 3, (x * 3) >>> 3",
    "0, 7, 3, (x * 3) >>> 3",
    "0, 8, 3, (x * 11) >>> 5"
  })
  void narrowTakesTheLeastShiftForALiteral(int min, int max, int d, String expected) {
    Division division = new Division(Rounding.TRUNCATE, INT, new Interval(min, max));
    assertThat(division.formula(Narrow.INSTANCE, Expr.input("x", INT), Expr.ofInt(d)).quotient())
        .hasToString(expected);
  }

  @ParameterizedTest
  @EnumSource(Rounding.class)
  void shiftIsExactForExactlyThePositivePowersOfTwo(Rounding rounding) {
    for (NumberType type : List.of(INT, LONG)) {
      for (long d : Operands.boundaries(type)) {
        boolean power = d > 0 && Long.bitCount(d) == 1;
        assertThat(Shift.appliesTo(Expr.constant(type, d)).isTrue()).as("%d", d).isEqualTo(power);
        for (long x : power ? Operands.tightest(Interval.all(type), d) : new long[0]) {
          check(Shift.INSTANCE, Division.of(rounding, type), x, d);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"TRUNCATE, INT", "UNSIGNED, INT", "FLOOR, LONG"})
  void theResidueIsZeroExactlyForMultiples(Rounding rounding, NumberType type) {
    Division division = Division.of(rounding, type);
    assertThat(Divisibility.covers(division)).isTrue();
    assertThat(Divisibility.covers(Division.of(Rounding.UNSIGNED, LONG))).isFalse();
    for (long d : Operands.boundaries(type)) {
      boolean general = division.isGeneralDivisor(Divisibility.INSTANCE, d);
      assertThat(general).isEqualTo(d > 0 && Long.bitCount(d) > 1);
      long[] near = general ? Operands.tightest(division.range(), d) : null;
      for (long x :
          general
              ? LongStream.concat(LongStream.of(near), LongStream.of(Operands.boundaries(type)))
                  .toArray()
              : new long[0]) {
        Expr residue =
            division
                .formula(Divisibility.INSTANCE, Expr.constant(type, x), Expr.constant(type, d))
                .remainder();
        assertThat(residue.bits() == 0)
            .as("%d by %d", x, d)
            .isEqualTo(Operands.remainder(rounding, type, x, d) == 0);
      }
    }
  }

  @Test
  void twoStepIsExactForEveryLiteralThatItCovers() {
    SplittableRandom random = new SplittableRandom(6);
    int covered = 0;
    for (int round = 0; round < 3_000; round++) {
      int d = round < 1_000 ? round + 3 : random.nextInt() >>> random.nextInt(1, 20) | 3;
      Interval range =
          round % 3 == 0 ? Interval.INT : new Interval(0, Integer.MAX_VALUE >> round % 3 * 5 - 5);
      Division division = new Division(Rounding.UNSIGNED, INT, range);
      if (division.isGeneralDivisor(TwoStep.INSTANCE, d) && TwoStep.covers(division, d)) {
        covered++;
        Formula formula = division.formula(TwoStep.INSTANCE, Expr.input("x", INT), Expr.ofInt(d));
        // The rest is largest for large dividends whose dropped bits are all set.
        long top = range.isNonNegative() ? range.max() : 0xFFFF_FFFFL;
        for (int step = 0; step < 8; step++) {
          long multiple = (top - (step << 17)) / d * d;
          for (long x : new long[] {top - (step << 14), multiple, Math.max(multiple - 1, 0)}) {
            checkFormula(formula, division, (int) x, d);
          }
        }
      }
    }
    assertThat(covered).isGreaterThan(2_000);
    assertThat(TwoStep.covers(Division.of(Rounding.TRUNCATE, INT), 7)).isFalse();
    assertThat(TwoStep.covers(Division.of(Rounding.UNSIGNED, INT), -7)).isFalse();
    assertThat(TwoStep.covers(Division.of(Rounding.UNSIGNED, LONG), 7)).isFalse();
  }

  @Test
  void theFloatReciprocalIsExactForShorts() {
    Division division = new Division(Rounding.TRUNCATE, INT, new Interval(-32_768, 32_767));
    for (long d :
        LongStream.concat(LongStream.range(3, 300), LongStream.of(Operands.boundaries(INT)))
            .toArray()) {
      for (long x :
          division.isGeneralDivisor(Reciprocal.SINGLE, d)
              ? Operands.tightest(division.range(), d)
              : new long[0]) {
        assertThat(check(Reciprocal.SINGLE, division, x, d)).isTrue();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"-128, 128, false", "-128, 129, true", "127, 129, true", "5, -200, false"})
  void anOversizedDivisorExceedsEveryMagnitude(long x, long d, boolean oversized) {
    Division division = new Division(Rounding.TRUNCATE, INT, new Interval(-128, 127));
    assertThat(check(Oversized.INSTANCE, division, x, d)).isEqualTo(oversized);
  }

  @Test
  void barrettRarelyNeedsItsFallbackForSmallDividends() {
    for (long x : new long[] {1L << 40, -(1L << 40), 12_345}) {
      assertThat(check(Barrett.INSTANCE, Division.of(Rounding.TRUNCATE, LONG), x, 1_000_000_007))
          .isTrue();
    }
  }
}
