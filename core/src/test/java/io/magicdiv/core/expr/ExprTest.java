package io.magicdiv.core.expr;

import static io.magicdiv.core.expr.NumberType.DOUBLE;
import static io.magicdiv.core.expr.NumberType.FLOAT;
import static io.magicdiv.core.expr.NumberType.INT;
import static io.magicdiv.core.expr.NumberType.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExprTest {
  private static final Expr X = Expr.input("x", INT);

  @Test
  void equalSubgraphsAreOneValue() {
    Expr square = X.plus(1).times(X.plus(1));
    assertThat(square.operationCount()).isEqualTo(2);
    assertThat(JavaSource.method("int f(int x)", square.xor(square.negate())))
        .isEqualTo(
            "int f(int x) {\n  int t1 = x + 1;\n  int t2 = t1 * t1;\n  return t2 ^ (-t2);\n}\n");
    assertThat(X.plus(1)).hasSameHashCodeAs(X.plus(1)).doesNotHaveSameHashCodeAs(X.plus(2));
    assertThat(List.of(X.plus(2), X.minus(1), Expr.input("y", INT).plus(1), "x + 1"))
        .doesNotContain(X.plus(1));
    assertThat(Expr.input("Aa", INT)).isNotEqualTo(Expr.input("BB", INT));
    assertThat(Expr.ofLong(0)).isNotEqualTo(Expr.ofLong(-1));
    assertThat(Expr.ofLong(0).hashCode()).isEqualTo(Expr.ofLong(-1).hashCode());
    assertThat(Expr.input("y", LONG).xor(Expr.ofLong(0)))
        .isNotEqualTo(Expr.input("y", LONG).xor(Expr.ofLong(-1)));
  }

  @Test
  void dropsOnlyTrueIdentities() {
    assertThat(
            List.of(
                X.plus(0),
                X.minus(0),
                X.shl(0),
                X.shr(0),
                X.ushr(0),
                X.times(Expr.ofInt(1)),
                X.over(Expr.ofInt(1)),
                X.to(INT)))
        .containsOnly(X);
    assertThat(
            List.of(X.and(0), X.times(Expr.ofInt(0)), X.plus(1), X.plus(X), Expr.ofInt(0).minus(X)))
        .doesNotContain(X, Expr.ofInt(0));
    Expr real = Expr.input("f", FLOAT);
    assertThat(real.plus(Expr.ofFloat(0))).isNotEqualTo(real);
  }

  @Test
  void foldsAsJavaComputes() {
    assertThat(Expr.ofInt(-8).ushr(33)).isEqualTo(Expr.ofInt(-8 >>> 1));
    assertThat(Expr.ofInt(Integer.MIN_VALUE).unary(Operator.ABS, INT))
        .isEqualTo(Expr.ofInt(Integer.MIN_VALUE));
    assertThat(Expr.ofInt(-4).unary(Operator.ABS, INT).with(Operator.MAX, Expr.ofInt(3)))
        .isEqualTo(Expr.ofInt(4));
    assertThat(Expr.ofInt(0).unary(Operator.TRAILING_ZEROS, INT)).isEqualTo(Expr.ofInt(32));
    assertThat(Expr.ofDouble(1e30).to(INT)).isEqualTo(Expr.ofInt(Integer.MAX_VALUE));
    assertThat(Expr.ofLong((1L << 60) + (1L << 36) + 1).to(FLOAT))
        .isEqualTo(Expr.ofFloat((1L << 60) + (1L << 36) + 1));
    assertThat(Expr.ofFloat(1.5f).to(DOUBLE)).isEqualTo(Expr.ofDouble(1.5));
    assertThat(Expr.ofFloat(-2).unary(Operator.TO_BITS, INT)).isEqualTo(Expr.ofInt(0xC0000000));
  }

  @Test
  void printsJava() {
    Expr wide = X.zeroExtend().with(Operator.MULTIPLY_HIGH, Expr.ofLong(-3));
    assertThat(wide.plus(1).to(INT))
        .hasToString("(int) (Math.multiplyHigh((long) x & 0xFFFFFFFFL, -3L) + 1L)");
    assertThat(X.and(65_534).and(65_535).and(-65_534).and(-65_535))
        .hasToString("(((x & 65534) & 0xFFFF) & -65534) & 0xFFFF0001");
    Expr real = X.unary(Operator.FROM_BITS, FLOAT);
    assertThat(real.minus(Expr.ofFloat(1.5f)).unary(Operator.TO_BITS, INT))
        .hasToString("Float.floatToRawIntBits(Float.intBitsToFloat(x) - 0x1.8p0f)");
    assertThat(Expr.ofFloat(Float.NaN)).hasToString("Float.intBitsToFloat(0x7FC00000)");
    assertThat(X.to(LONG).unary(Operator.FROM_BITS, DOUBLE).times(Expr.ofDouble(2)))
        .hasToString("Double.longBitsToDouble((long) x) * 0x1.0p1");
    assertThat(
            X.to(LONG)
                .unary(Operator.LEADING_ZEROS, INT)
                .plus(X.unary(Operator.TRAILING_ZEROS, INT)))
        .hasToString("Long.numberOfLeadingZeros((long) x) + Integer.numberOfTrailingZeros(x)");
  }

  @ParameterizedTest
  @EnumSource(Comparison.class)
  void comparisonsAgreeWithTheirNegationAndMirror(Comparison comparison) {
    String expected = List.of("010", "101", "100", "011", "001", "110").get(comparison.ordinal());
    for (int left = -1; left <= 1; left++) {
      boolean holds = expected.charAt(left + 1) == '1';
      assertThat(comparison.holds(left, 0)).isEqualTo(holds);
      assertThat(comparison.negated().holds(left, 0)).isEqualTo(!holds);
      assertThat(comparison.mirrored().holds(0, left)).isEqualTo(holds);
    }
    assertThat(Condition.of(X, comparison, 0).isTrue()).isFalse();
    assertThat(new Condition(Expr.ofInt(0), comparison, X).isDecided()).isFalse();
  }
}
