package io.magicdiv.core.sequence;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.expr.Substitution;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SplitProductTest {
  private static final Expr A = Expr.input("a", NumberType.INT);
  private static final Expr B = Expr.input("b", NumberType.INT);
  private static final Expr PRODUCT = A.to(NumberType.LONG).times(B.to(NumberType.LONG));

  /** The estimate is tightest where a large product leaves a remainder of 0, 1 or d - 1. */
  @ParameterizedTest
  @EnumSource(Rounding.class)
  void isExactBesideTheLargestMultiples(Rounding rounding) {
    for (int d : new int[] {3, 7, 65_537, 998_244_353, 2_113_929_217, Integer.MAX_VALUE}) {
      for (int a = Integer.MAX_VALUE - 1; a > Integer.MAX_VALUE - 40; a--) {
        int inverse =
            a % d == 0 ? 1 : BigInteger.valueOf(a).modInverse(BigInteger.valueOf(d)).intValue();
        for (int b : new int[] {0, 1, inverse, d - inverse, d - 1, d}) {
          assertThat(check(rounding, a, b, d) && check(rounding, b, a, d)).isTrue();
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Rounding.class)
  void takesExactlyTheFactorsThatItsProofCovers(Rounding rounding) {
    long[] factors = {Integer.MIN_VALUE, -1, 0, 1, 1_008, 1_009, 1_010, Integer.MAX_VALUE};
    for (long a : factors) {
      for (long b : factors) {
        assertThat(check(rounding, (int) a, (int) b, 1_009))
            .isEqualTo(a >= 0 && b >= 0 && Math.min(a, b) <= 1_009);
      }
    }
  }

  @Test
  void coversOnlyProductsOfIntsByADivisorThatFitsOne() {
    Expr wide = A.to(NumberType.LONG);
    assertThat(List.of(PRODUCT, wide.times(Expr.ofLong(-5)))).allMatch(SplitProduct::covers);
    assertThat(
            List.of(
                A.times(B),
                wide.plus(wide),
                wide.times(Expr.ofLong(1L << 31)),
                A.zeroExtend().times(wide),
                A.to(NumberType.DOUBLE).to(NumberType.LONG).times(wide)))
        .noneMatch(SplitProduct::covers);
    assertThat(
            Division.of(Rounding.TRUNCATE, NumberType.LONG)
                .isGeneralDivisor(SplitProduct.INSTANCE, (1L << 31) + 1))
        .isFalse();
  }

  private static boolean check(Rounding rounding, int a, int b, int d) {
    Division division = Division.of(rounding, NumberType.LONG);
    Formula formula = division.formula(SplitProduct.INSTANCE, PRODUCT, Expr.ofLong(d));
    Substitution values = new Substitution(Map.of(A, Expr.ofInt(a), B, Expr.ofInt(b)));
    return Formulas.checkFormula(
        new Formula(
            formula.conditions().stream().map(values::apply).toList(),
            values.apply(formula.quotient()),
            values.apply(formula.remainder())),
        division,
        (long) a * b,
        d);
  }
}
