package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;

/** The multipliers that stand in for a general divisor {@code d}. */
public final class Magic {
  /** Why {@link #signed} works. */
  static final String SIGNED_PROOF =
      """
      For N-bit x, let l = ceil(log2 d), s = N - 1 + l and m = floor(2^s / d) + 1.
      Then m*d = 2^s + e with 0 < e < d < 2^l, so x*m / 2^s = x/d + x*e / (d * 2^s).
      As |x| <= 2^(N-1), that error is smaller than 1/d and has the sign of x.
      x >= 0: x/d is at least 1/d below the next integer, so the floor is the quotient.
      x < 0: the floor is one below the truncated quotient, even for an exact multiple,
      and subtracting the sign (-1) restores it.
      """;

  /** Why {@link #unsigned} works. */
  static final String UNSIGNED_PROOF =
      """
      Unsigned, m = floor(2^(N+l) / d) + 1 and the same bound holds for x < 2^N.
      That m has N + 1 bits: the magic is m - 2^N = floor(2^N * (2^l - d) / d) + 1, and
      q = (mulhi(x, magic) + x) >>> l. The sum needs N + 1 bits too, so it is formed in a
      long, or halved first as ((x - t) >>> 1) + t, where t = mulhi(x, magic) <= x.
      """;

  private Magic() {}

  /** Returns {@code l = ceil(log2 d)}, reading {@code d} as unsigned. */
  public static Expr log2(Expr d) {
    Expr zeros = d.minus(1).unary(Operator.LEADING_ZEROS, NumberType.INT);
    return Expr.ofInt(d.type().bits()).minus(zeros);
  }

  /** Returns {@code floor(2^(N-1+l) / d) + 1}, which has N bits, in a {@code long}. */
  public static Expr signed(Expr d) {
    if (d.type() == NumberType.INT) {
      return Expr.ofLong(1L << 31).shl(log2(d)).over(d.to(NumberType.LONG)).plus(1);
    }
    return reciprocal(normalised(d)).plus(1);
  }

  /** Returns {@code floor(2^N * (2^l - d) / d) + 1}, which has N bits, in a {@code long}. */
  public static Expr unsigned(Expr d) {
    if (d.type() == NumberType.INT) {
      Expr wide = d.zeroExtend();
      return Expr.ofLong(1).shl(log2(d)).minus(wide).shl(32).over(wide).plus(1);
    }
    // One more step of long division gives floor(2^127 / n); dropping bit 64 subtracts 2^64.
    Expr n = normalised(d);
    Expr quotient = reciprocal(n);
    Expr rest = residue(quotient, n);
    return quotient.shl(1).plus(n.minus(rest.shl(1)).ushr(63)).plus(1);
  }

  /**
   * Rounds {@code halves / 2} to the nearest m; returns x*m, or (x + 1) * m if that rounded down.
   */
  static Expr timesNearest(Expr x, Expr halves) {
    Expr nearest = halves.plus(1).ushr(1);
    Expr roundedDown = halves.and(1).minus(1);
    return x.times(nearest).plus(nearest.and(roundedDown));
  }

  /** Returns {@code d * 2^(63-l)}, which lies between 2^62 and 2^63. */
  private static Expr normalised(Expr d) {
    return d.shl(Expr.ofInt(63).minus(log2(d)));
  }

  /**
   * Returns {@code floor(2^126 / n)}: two rounds of long division in base 2^32, with each digit
   * estimated by a {@code double}, so there is no loop, no branch and no 128-bit type.
   *
   * <p>A digit is below 2^33 and its estimate has a relative error under 2^-51, so the rounded
   * digit is within 1/2 + 2^-18 of the true one. Each residue is therefore smaller than n in
   * magnitude, and exact in a {@code long}. The last one is negative iff the result was rounded up.
   */
  private static Expr reciprocal(Expr n) {
    Expr inverse = Expr.ofDouble(0x1p32).over(n.to(NumberType.DOUBLE));
    Expr high = inverse.times(Expr.ofDouble(0x1p62)).plus(Expr.ofDouble(0.5)).to(NumberType.LONG);
    // Borrowing 2^32 from the high digit keeps the low one positive, so the cast rounds down.
    Expr estimate = residue(high, n).to(NumberType.DOUBLE).times(inverse);
    Expr low = estimate.plus(Expr.ofDouble(0x1p32 + 0.5)).to(NumberType.LONG);
    Expr nearest = high.minus(1).shl(32).plus(low);
    return nearest.plus(residue(nearest, n).sign());
  }

  /** Returns {@code 2^k - quotient * n} for any k of at least 64. */
  private static Expr residue(Expr quotient, Expr n) {
    return quotient.times(n).negate();
  }
}
