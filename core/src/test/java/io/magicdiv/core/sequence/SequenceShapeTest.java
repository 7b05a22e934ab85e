package io.magicdiv.core.sequence;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Pins choices that change a sequence's speed but not its results. */
class SequenceShapeTest {
  private static final Expr X = Expr.input("x", NumberType.INT);
  private static final Expr D = Expr.input("d", NumberType.INT);

  @Test
  void highUsesTheUnsignedMultiplyFromItsFirstRelease() {
    Division division = Division.of(Rounding.UNSIGNED, NumberType.LONG);
    for (int release : new int[] {17, 18}) {
      Expr quotient =
          division
              .formula(High.forRelease(release), Expr.input("x", NumberType.LONG), Expr.ofLong(7))
              .quotient();
      assertThat(quotient.toString().contains("unsignedMultiplyHigh")).isEqualTo(release == 18);
    }
  }

  @Test
  void onlyTheDirectRemainderOfASignedDividendIsRegrouped() {
    Division signed = Division.of(Rounding.TRUNCATE, NumberType.INT);
    Division natural = new Division(Rounding.TRUNCATE, NumberType.INT, new Interval(0, 1 << 30));
    assertThat(signed.formula(Wide.DIRECT_REMAINDER, X, D).remainder().toString())
        .startsWith("(x - ((x >> 31) & d)) - ");
    assertThat(signed.formula(Wide.PLAIN, X, D).remainder().toString()).startsWith("x - ");
    assertThat(natural.formula(Wide.DIRECT_REMAINDER, X, D))
        .isEqualTo(natural.formula(Wide.PLAIN, X, D));
  }

  @Test
  void twoStepDividesALongThatFitsAsAnInt() {
    Division division = new Division(Rounding.TRUNCATE, NumberType.LONG, Interval.UNSIGNED_INT);
    Expr x = Expr.input("x", NumberType.LONG);
    Formula formula = division.formula(TwoStep.INSTANCE, x, Expr.ofLong(7));
    assertThat(Formulas.checkFormula(formula, division, 3_758_096_384L, 7)).isTrue();
    assertThat(formula.quotient().toString()).startsWith("(long) ");
    assertThat(TwoStep.covers(division, 0)).isFalse();
  }

  @Test
  void twoStepIsShorterThanLanesWhereverItApplies() {
    Division division = new Division(Rounding.UNSIGNED, NumberType.INT, Interval.INT);
    assertThat(
            IntStream.range(3, 2_000)
                .filter(d -> Integer.bitCount(d) > 1 && TwoStep.covers(division, d)))
        .contains(7, 19, 31)
        .allMatch(
            d ->
                division.formula(TwoStep.INSTANCE, X, Expr.ofInt(d)).quotient().operationCount()
                    < division
                        .formula(Lanes.INSTANCE, X, Expr.ofInt(d))
                        .quotient()
                        .operationCount());
  }

  @Test
  void countsOperationsAndNotLeaves() {
    assertThat(X.negate().negate().negate().operationCount()).isEqualTo(3);
  }
}
