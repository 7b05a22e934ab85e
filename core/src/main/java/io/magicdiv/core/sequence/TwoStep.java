package io.magicdiv.core.sequence;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Expr;
import org.jspecify.annotations.Nullable;

/**
 * Divides a dividend that is never negative by a literal, in half the operations of {@link Lanes}.
 * Only some literals allow it.
 */
public final class TwoStep extends Sequence {
  public static final Sequence INSTANCE = new TwoStep();

  private static final long PRODUCT_LIMIT = 1L << 32;

  private TwoStep() {
    super(
        "two-step",
        """
        With m = floor(2^(a+s) / d) and e = 2^(a+s) - m*d, the estimate q = (x >>> a) * m >>> s is
        never too large, and leaves r = x - q*d < 2^a + (x >>> a) * e / 2^s + d. Then x/d = q + r/d.
        If r < 2d, r/d is one comparison. Otherwise take n = 2^t / d, rounded either way, with error
        f = |n*d - 2^t|. If (r + 1) * f <= 2^t, then r*n (rounded up) or (r + 1) * n (rounded down)
        lies between r * 2^t / d and (r + 1) * 2^t / d, so shifting it by t gives r/d.
        """);
  }

  /**
   * Returns whether there are exact constants for the dividend's range and this general divisor.
   */
  public static boolean covers(Division division, long d) {
    Dividend x = division.dividend(Expr.input("x", division.type()), true);
    return division.fitsInt() && !x.mayBeNegative() && d > 0 && build(x, d) != null;
  }

  @Override
  boolean isIntOnly() {
    return true;
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    return requireNonNull(build(x, d.bits()));
  }

  private static @Nullable Expr build(Dividend x, long d) {
    long max = x.unsigned() ? PRODUCT_LIMIT - 1 : x.range().max();
    // Dropping about half of the bits balances the two sources of error.
    for (int dropped = 17; dropped >= 14; dropped--) {
      long upper = Math.max(max >>> dropped, 1);
      int shift = 31;
      while (shift > 0 && upper * ((1L << dropped + shift) / d) >= PRODUCT_LIMIT) {
        shift--;
      }
      long scale = 1L << dropped + shift;
      long maxRest = (1L << dropped) + (upper * (scale % d) >> shift) + d;
      Expr estimate = x.value().ushr(dropped).times(Expr.ofInt((int) (scale / d))).ushr(shift);
      Expr correction =
          correction(x.value().minus(estimate.times(Expr.ofInt((int) d))), maxRest, d);
      if (correction != null) {
        return estimate.plus(correction);
      }
    }
    return null;
  }

  private static @Nullable Expr correction(Expr rest, long maxRest, long d) {
    if (maxRest < 2 * d) {
      return Expr.ofInt((int) d - 1).minus(rest).ushr(31);
    }
    for (int shift = 31; shift > 0; shift--) {
      long scale = 1L << shift;
      long nearest = (scale + d / 2) / d;
      long error = nearest * d - scale;
      if ((maxRest + 1) * nearest < PRODUCT_LIMIT && (maxRest + 1) * Math.abs(error) <= scale) {
        return rest.times(Expr.ofInt((int) nearest)).plus(error < 0 ? nearest : 0).ushr(shift);
      }
    }
    return null;
  }
}
