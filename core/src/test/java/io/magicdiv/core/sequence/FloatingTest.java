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
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloatingTest {
  @ParameterizedTest
  @CsvSource({
    "TRUNCATE, INT, 31",
    "UNSIGNED, INT, 31",
    "TRUNCATE, INT, 22",
    "UNSIGNED, INT, 22",
    "TRUNCATE, INT, 23",
    "TRUNCATE, LONG, 22",
    "TRUNCATE, LONG, 51",
    "TRUNCATE, LONG, 52",
    "TRUNCATE, LONG, 63",
    "UNSIGNED, LONG, 63"
  })
  void floatingIsExactForAnyNonZeroDivisorThatFits(Rounding rounding, NumberType type, int bits) {
    Interval range = new Interval(-(1L << bits), (1L << bits) - 1);
    Interval fitting =
        new Interval(
            rounding == Rounding.UNSIGNED && type == LONG ? 0 : -(1L << 51), (1L << 51) - 1);
    Division division = new Division(rounding, type, range);
    Sequence sequence = Floating.forOperands(division, range);
    assertThat(sequence.name())
        .isEqualTo(
            bits == 22 && rounding == Rounding.TRUNCATE ? "float-division" : "double-division");
    long[] operands = LongStream.of(Operands.boundaries(type)).filter(range::contains).toArray();
    for (long d : operands) {
      for (long x : operands) {
        Formula formula =
            division.formula(sequence, Expr.constant(type, x), Expr.constant(type, d));
        assertThat(checkFormula(formula, division, x, d))
            .as("%d by %d", x, d)
            .isEqualTo(d != 0 && fitting.contains(x) && fitting.contains(d));
      }
    }
  }

  @Test
  void floatingReadsOnlyTheDivisorAsUnsignedIfNeedBe() {
    Division division = new Division(Rounding.UNSIGNED, INT, new Interval(0, 255));
    assertThat(check(Floating.forOperands(division, Interval.INT), division, 200, -5)).isTrue();
    assertThat(Floating.forOperands(division, new Interval(0, 9)).name())
        .isEqualTo("float-division");
  }
}
