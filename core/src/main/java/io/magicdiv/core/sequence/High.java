package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Operator;

/** Divides a {@code long} with the upper half of a 128-bit product. */
public final class High extends Sequence {
  private static final Sequence SIGNED_MULTIPLY = new High(false);
  private static final Sequence UNSIGNED_MULTIPLY = new High(true);

  private final boolean hasUnsignedMultiply;

  private High(boolean hasUnsignedMultiply) {
    super(
        "high",
        Magic.SIGNED_PROOF
            + Magic.UNSIGNED_PROOF
            + """
            Math.multiplyHigh reads a factor whose top bit is set as 2^64 too small.
            Adding the other factor makes up for that.
            """);
    this.hasUnsignedMultiply = hasUnsignedMultiply;
  }

  /** Returns the shortest variant that the Java release can link. */
  public static Sequence forRelease(int release) {
    return release >= Operator.UNSIGNED_MULTIPLY_HIGH.since() ? UNSIGNED_MULTIPLY : SIGNED_MULTIPLY;
  }

  @Override
  Expr quotient(Dividend dividend, Expr d) {
    Expr x = dividend.value();
    Expr shift = Magic.log2(d).minus(1);
    if (dividend.unsigned()) {
      Expr t = unsignedMultiplyHigh(x, Magic.unsigned(d));
      return x.minus(t).ushr(1).plus(t).ushr(shift);
    }
    return dividend.correctSign(x.with(Operator.MULTIPLY_HIGH, Magic.signed(d)).plus(x).shr(shift));
  }

  private Expr unsignedMultiplyHigh(Expr x, Expr m) {
    return hasUnsignedMultiply
        ? x.with(Operator.UNSIGNED_MULTIPLY_HIGH, m)
        : x.with(Operator.MULTIPLY_HIGH, m).plus(x.sign().and(m).plus(x.and(m.sign())));
  }
}
