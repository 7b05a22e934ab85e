package io.magicdiv.core.sequence;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operands;
import io.magicdiv.core.expr.Rounding;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The sequences that kernels use for divisors that vary, and for a {@code long}. */
class VaryingDivisorTest {
  @ParameterizedTest
  @EnumSource(Rounding.class)
  void eachIsExactWhereverItsTestsHold(Rounding rounding) {
    for (NumberType type : List.of(NumberType.INT, NumberType.LONG)) {
      Sequence sequence = type == NumberType.INT ? DoubleDivision.INSTANCE : Estimate.REFINED;
      Division division = Division.of(rounding, type);
      int checked = 0;
      for (long d : Operands.boundaries(type)) {
        if (division.varyingDivisor(sequence, Expr.constant(type, d)).stream()
            .allMatch(Condition::isTrue)) {
          for (long x :
              LongStream.concat(
                      LongStream.of(Operands.boundaries(type)),
                      LongStream.of(Operands.tightest(division.range(), d > 0 ? d : 3)))
                  .toArray()) {
            checked +=
                Formulas.checkFormula(
                        division.formula(sequence, Expr.input("x", type), Expr.input("d", type)),
                        division,
                        x,
                        d)
                    ? 1
                    : 0;
          }
        }
      }
      assertThat(checked).isGreaterThan(500);
    }
  }

  /**
   * The rest that the estimate leaves is largest, against the divisor, at the ends of the divisors'
   * range.
   */
  @ParameterizedTest
  @EnumSource(Rounding.class)
  void estimatesAreExactAtTheLimitsOfTheirDivisors(Rounding rounding) {
    Division division = Division.of(rounding, NumberType.LONG);
    Map<Sequence, List<Long>> limits =
        Map.of(
            Estimate.REFINED,
            List.of(3L, (1L << 47) - 1),
            Estimate.COMPARED,
            List.of((1L << 16) + 1, (1L << 61) - 1));
    limits.forEach(
        (sequence, divisors) -> {
          assertThat(division.isGeneralDivisor(sequence, divisors.get(0) - 2)).isFalse();
          assertThat(division.isGeneralDivisor(sequence, divisors.get(1) + 2)).isFalse();
          for (long d : divisors) {
            for (long x : Operands.tightest(division.range(), d)) {
              assertThat(Formulas.check(sequence, division, x, d)).isTrue();
            }
          }
        });
  }
}
