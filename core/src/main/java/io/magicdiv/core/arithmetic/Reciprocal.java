package io.magicdiv.core.arithmetic;

/** Divides an {@code int} with one {@code double} multiply. C2 vectorises it from JDK 21 on. */
public final class Reciprocal extends Sequence {
  public static final Sequence INSTANCE = new Reciprocal();

  private Reciprocal() {
    super(
        "reciprocal",
        """
        The multiplier is (1 + 2^-50) / d. It and the product are each rounded by at most 2^-53,
        so the product is (x/d) * (1 + e) with 0 < e < 2^-49: never nearer to zero than x/d.
        As |x| <= 2^32, it overshoots by less than 1/d, so it cannot reach the next integer.
        The cast truncates towards zero, and gives the quotient for either sign.
        """);
  }

  @Override
  boolean isIntOnly() {
    return true;
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    Expr inverse = Expr.ofDouble(1 + 0x1p-50).over(exactly(x, d));
    return exactly(x, x.value()).times(inverse).to(NumberType.INT);
  }

  /** Converts without going through {@code long}, which AVX2 cannot do in vectors. */
  private static Expr exactly(Dividend x, Expr operand) {
    return x.unsigned()
        ? operand
            .xor(Expr.ofInt(Integer.MIN_VALUE))
            .to(NumberType.DOUBLE)
            .plus(Expr.ofDouble(0x1p31))
        : operand.to(NumberType.DOUBLE);
  }
}
