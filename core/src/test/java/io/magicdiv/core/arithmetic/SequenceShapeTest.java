package io.magicdiv.core.arithmetic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource({"-2147483648, 5801, 48589", "0, 9973, 82418"})
  void twoStepCoversAsManyLiteralsInAsFewOperations(int min, int literals, int operations) {
    Division division =
        new Division(Rounding.UNSIGNED, NumberType.INT, new Interval(min, Integer.MAX_VALUE));
    IntSummaryStatistics lengths =
        IntStream.range(3, 140_000)
            .filter(
                d ->
                    (d < 2_000 || d % 16 == 3)
                        && Integer.bitCount(d) > 1
                        && TwoStep.covers(division, d))
            .map(
                d ->
                    division
                        .formula(TwoStep.INSTANCE, X, Expr.ofInt(d))
                        .quotient()
                        .operationCount())
            .summaryStatistics();
    assertThat(List.of(lengths.getCount(), lengths.getSum()))
        .containsExactly((long) literals, (long) operations);
  }

  @Test
  void countsOperationsAndNotLeaves() {
    assertThat(X.negate().negate().negate().operationCount()).isEqualTo(3);
  }
}
