package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.IntervalMath;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.expr.Rounding;

/** Divides a dividend of about 16 bits or fewer with one {@code int} multiply and a shift. */
public final class Narrow extends Sequence {
  public static final Sequence INSTANCE = new Narrow();

  private Narrow() {
    super(
        "narrow",
        """
        Let m = floor(2^s / d) + 1 and e = m*d - 2^s. If |x| * e < 2^s, then x*m / 2^s differs from
        x/d by less than 1/d, away from zero: its floor is the quotient for x >= 0, and one less
        for x < 0. A literal takes the least such s whose product fits 32 bits. Otherwise, for
        |x| <= 2^k with k <= 15, s = k + ceil(log2 d) will do.
        For 0 <= x < 2^16, s is one less and m is 2^s / d rounded to nearest, so |e| < d/2. If m
        was rounded down, (x + 1) * m / 2^s lies just below (x + 1) / d and has the same floor as x/d.
        Where s would pass 31, d exceeds 2^16 and m is at most 2^15, so the quotient is 0.
        """);
  }

  /** Returns whether the dividend is narrow enough for {@code d}, a constant or an input. */
  public static boolean covers(Division division, Expr d) {
    if (!division.fitsInt()) {
      return false;
    }
    Dividend x = division.dividend(Expr.input("x", division.type()), true);
    if (division.rounding() == Rounding.FLOOR && x.mayBeNegative()) {
      x = x.complemented();
    }
    int limit = x.range().isNonNegative() ? 16 : 15;
    return x.range().magnitudeBits() <= limit || leastShift(x, d) > 0;
  }

  @Override
  boolean isIntOnly() {
    return true;
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    int bits = x.range().magnitudeBits();
    int least = leastShift(x, d);
    if (least == 0 && bits == 16) {
      return multiplyAdd(x.value(), d);
    }
    Expr shift = least > 0 ? Expr.ofInt(least) : atMost31(Magic.log2(d).plus(bits));
    Expr product = x.value().times(power(shift, d).to(NumberType.INT).plus(1));
    return x.mayBeNegative() ? x.correctSign(product.shr(shift)) : product.ushr(shift);
  }

  private static Expr multiplyAdd(Expr x, Expr d) {
    Expr shift = atMost31(Magic.log2(d).plus(15));
    Expr halves = power(shift.plus(1), d).to(NumberType.INT);
    return Magic.timesNearest(x, halves).ushr(shift);
  }

  private static Expr power(Expr shift, Expr d) {
    return Expr.ofLong(1).shl(shift).over(d.to(NumberType.LONG));
  }

  private static Expr atMost31(Expr shift) {
    return shift.with(Operator.MIN, Expr.ofInt(31));
  }

  /** Returns the least shift that is exact for a constant divisor, or 0 if there is none. */
  private static int leastShift(Dividend x, Expr d) {
    if (!d.isConstant() || x.unsigned()) {
      return 0;
    }
    long magnitude = IntervalMath.magnitude(x.range());
    long productLimit = x.mayBeNegative() ? 1L << 31 : 1L << 32;
    for (int shift = 1; shift < 32; shift++) {
      long multiplier = (1L << shift) / d.bits() + 1;
      long excess = multiplier * d.bits() - (1L << shift);
      if (magnitude * excess < 1L << shift && magnitude * multiplier < productLimit) {
        return shift;
      }
    }
    return 0;
  }
}
