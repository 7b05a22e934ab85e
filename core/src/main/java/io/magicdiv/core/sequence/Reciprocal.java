package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;

/** Divides an {@code int} with one floating-point multiply. C2 vectorises it from JDK 21 on. */
public final class Reciprocal extends Sequence {
  public static final Sequence INSTANCE =
      new Reciprocal(
          "reciprocal",
          Expr.ofDouble(1 + 0x1p-50),
          """
          The multiplier is (1 + 2^-50) / d. It and the product are each rounded by at most 2^-53,
          so the product is (x/d) * (1 + e) with 0 < e < 2^-49: never nearer to zero than x/d.
          As |x| <= 2^32, it overshoots by less than 1/d, so it cannot reach the next integer.
          The cast truncates towards zero, and gives the quotient for either sign.
          """);

  /** For a signed dividend of at most 16 bits. */
  public static final Sequence SINGLE =
      new Reciprocal(
          "float-reciprocal",
          Expr.ofFloat(1 + 0x1p-20f),
          """
          The multiplier is (1 + 2^-20) / d. Rounding d, it and the product each cost at most 2^-24,
          so the product is (x/d) * (1 + e) with 0 < e < 2^-19: never nearer to zero than x/d.
          As |x| <= 2^16, it overshoots by less than 1/d, so it cannot reach the next integer.
          """);

  private final Expr justOverOne;

  private Reciprocal(String name, Expr justOverOne, String proof) {
    super(name, proof);
    this.justOverOne = justOverOne;
  }

  @Override
  boolean isIntOnly() {
    return true;
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    NumberType type = justOverOne.type();
    return converted(x, x.value(), type)
        .times(justOverOne.over(converted(x, d, type)))
        .to(NumberType.INT);
  }

  /** Converts without going through {@code long}, which AVX2 cannot do in vectors. */
  static Expr converted(Dividend x, Expr operand, NumberType type) {
    return x.unsigned()
        ? operand
            .xor(Expr.ofInt(Integer.MIN_VALUE))
            .to(NumberType.DOUBLE)
            .plus(Expr.ofDouble(0x1p31))
        : operand.to(type);
  }
}
