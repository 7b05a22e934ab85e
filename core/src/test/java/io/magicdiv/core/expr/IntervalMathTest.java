package io.magicdiv.core.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class IntervalMathTest {
  private static final List<Operator> OPERATORS =
      List.of(
          Operator.ADD,
          Operator.SUBTRACT,
          Operator.MULTIPLY,
          Operator.AND,
          Operator.OR,
          Operator.XOR,
          Operator.MIN,
          Operator.MAX,
          Operator.NEGATE,
          Operator.ABS,
          Operator.SHIFT_LEFT,
          Operator.SHIFT_RIGHT,
          Operator.SHIFT_RIGHT_UNSIGNED);

  private final SplittableRandom random = new SplittableRandom(5);

  @ParameterizedTest
  @EnumSource(names = {"INT", "LONG"})
  void everyResultLiesInItsRange(NumberType type) {
    long[] boundaries = Operands.boundaries(type);
    for (int round = 0; round < 20_000; round++) {
      long[] xs = threeInOrder(boundaries);
      long[] ys = threeInOrder(boundaries);
      Interval a = new Interval(xs[0], xs[2]);
      Interval b = new Interval(ys[0], ys[2]);
      long x = xs[random.nextInt(3)];
      long y = ys[random.nextInt(3)];
      for (Operator operator : OPERATORS) {
        assertWithin(
            Folding.fold(operator, type, type, x, y),
            IntervalMath.apply(operator, type, a, b),
            operator,
            a,
            b);
      }
      for (Rounding rounding : y == 0 ? new Rounding[0] : Rounding.values()) {
        assertWithin(
            Operands.quotient(rounding, type, x, y),
            IntervalMath.quotient(rounding, type, a, b),
            rounding,
            a,
            b);
        assertWithin(
            Operands.remainder(rounding, type, x, y),
            IntervalMath.remainder(rounding, type, a, b),
            rounding,
            a,
            b);
      }
      for (Comparison comparison : Comparison.values()) {
        if (comparison.holds(x, y)) {
          assertWithin(x, a.where(comparison, b), comparison, a, b);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ADD, 0..5, 0..2, 0..7",
    "ADD, -5..-1, -2..0, -7..-1",
    "ADD, 0..2147483647, 0..1, all",
    "SUBTRACT, 1..5, -1..2, -1..6",
    "MULTIPLY, -3..2, -4..5, -15..12",
    "NEGATE, -2..9, 0..0, -9..2",
    "AND, all, 0..255, 0..255",
    "AND, 0..9, all, 0..9",
    "AND, 0..9, 0..5, 0..5",
    "AND, -4..3, -8..1, -8..7",
    "OR, 0..9, 0..2, 0..15",
    "XOR, -1..9, 0..2, -16..15",
    "MIN, 0..9, 3..5, 0..5",
    "MAX, 0..9, 3..5, 3..9",
    "ABS, -7..5, 0..0, 0..7",
    "ABS, all, 0..0, all",
    "CONVERT, 1..2, 0..0, 1..2",
    "SHIFT_LEFT, -1..3, 34..34, -4..12",
    "SHIFT_RIGHT, all, 24..24, -128..127",
    "SHIFT_RIGHT, 5..9, all, 0..9",
    "SHIFT_RIGHT_UNSIGNED, all, 24..24, 0..255",
    "SHIFT_RIGHT_UNSIGNED, 8..17, 2..2, 2..4",
    "SHIFT_RIGHT_UNSIGNED, -3..4, 0..0, -3..4",
    "LEADING_ZEROS, 1..2, 0..0, all"
  })
  void boundsAreTight(Operator operator, String a, String b, String expected) {
    assertThat(IntervalMath.apply(operator, NumberType.INT, parse(a), parse(b)))
        .isEqualTo(parse(expected));
  }

  @ParameterizedTest
  @CsvSource({
    "TRUNCATE, 10..100, 2..5, 2..50, 0..4", "TRUNCATE, -100..-10, 2..5, -50..-2, -4..0",
        "TRUNCATE, 0..3, -9..9, -3..3, 0..3",
    "TRUNCATE, -7..2, -9..9, -7..7, -7..2", "FLOOR, -9..9, 0..4, -9..9, 0..3",
        "FLOOR, -9..9, -4..4, -9..9, -3..3",
    "CEILING, 0..9, 2..4, 0..5, -3..0", "CEILING, 0..8, 2..4, 0..4, -3..0",
        "UNSIGNED, all, 2..7, 0..2147483647, 0..6",
    "UNSIGNED, all, 1..7, all, 0..6", "UNSIGNED, 0..9, all, 0..2147483647, all",
        "UNSIGNED, 0..9, 3..3, 0..3, 0..2"
  })
  void divisionsAreTight(Rounding rounding, String x, String d, String quotient, String remainder) {
    assertThat(IntervalMath.quotient(rounding, NumberType.INT, parse(x), parse(d)))
        .isEqualTo(parse(quotient));
    assertThat(IntervalMath.remainder(rounding, NumberType.INT, parse(x), parse(d)))
        .isEqualTo(parse(remainder));
  }

  @ParameterizedTest
  @CsvSource({
    "EQUAL, 3..4, 3..4",
    "NOT_EQUAL, 0..0, 1..9",
    "NOT_EQUAL, 9..9, 0..8",
    "NOT_EQUAL, 0..9, 0..9",
    "LESS, 0..5, 0..4",
    "LESS_OR_EQUAL, 0..0, 0..0",
    "GREATER, 5..7, 6..9",
    "GREATER_OR_EQUAL, 5..7, 5..9",
    "GREATER, 20..30, 0..9"
  })
  void comparisonsNarrowARange(Comparison comparison, String other, String expected) {
    assertThat(new Interval(0, 9).where(comparison, parse(other))).hasToString(expected);
  }

  @Test
  void aRangeIsNeverEmpty() {
    assertThatThrownBy(() -> new Interval(1, 0)).hasMessage("empty range 1..0");
  }

  private static Interval parse(String text) {
    String[] ends = text.split("\\.\\.");
    return ends.length == 1
        ? Interval.INT
        : new Interval(Long.parseLong(ends[0]), Long.parseLong(ends[1]));
  }

  private long[] threeInOrder(long[] boundaries) {
    long[] three =
        random
            .ints(3, 0, boundaries.length)
            .mapToLong(index -> boundaries[index])
            .sorted()
            .toArray();
    return random.nextInt(4) == 0 ? new long[] {three[1], three[1], three[1]} : three;
  }

  private static void assertWithin(
      long value, Interval range, Object operation, Interval a, Interval b) {
    if (!range.contains(value)) {
      throw new AssertionError(
          "%s of %s and %s gave %d, outside %s".formatted(operation, a, b, value, range));
    }
  }
}
