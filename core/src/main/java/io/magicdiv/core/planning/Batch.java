package io.magicdiv.core.planning;

import io.magicdiv.core.analysis.ArrayMap;
import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.NumberType;
import io.magicdiv.core.arithmetic.Rounding;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs most trips of a loop such as {@code out[i] = a[i] / b[i]} ahead of it, a buffer at a time,
 * with no branch in the way of C2's vectoriser. Each operand is copied, and so read only once, and
 * a buffer is copied out only if none of its divisions was special. Otherwise the loop itself takes
 * over at the buffer's first element. So it throws where it did, whatever other threads store.
 *
 * @param stored what a trip stores, unless {@code hazard} is negative
 */
public record Batch(ArrayMap map, Expr stored, Expr hazard) {
  /** The elements in a buffer. */
  public static final int SIZE = 256;

  /** The trips that repay the buffers, even while the heap is growing and each page is new. */
  public static final int MIN_TRIPS = 4096;

  /** Fewer trips than this are left to the loop itself. */
  public static final int MIN_REST = 64;

  /** Returns the batch for a site's loop, or null if it would not run in vectors. */
  static @Nullable Batch of(Situation at, Loop loop) {
    boolean possible =
        at.release >= 21
            && at.operation.type() == NumberType.INT
            && at.operation.rounding() == Rounding.TRUNCATE
            && Hoister.shortfall(at.site.method(), loop, MIN_TRIPS) == null;
    ArrayMap map = possible ? at.site.arrayMap(loop) : null;
    if (map == null || at.target.vectors() == Vectors.NONE) {
      return null;
    }
    Expr x = map.dividend();
    Expr d = map.divisor();
    // Exact as Floating proves, except that the cast saturates for 0 and for MIN_VALUE / -1.
    Expr quotient = x.to(NumberType.DOUBLE).over(d.to(NumberType.DOUBLE)).to(NumberType.INT);
    Expr result = at.operation.remainder() ? x.minus(quotient.times(d)) : quotient;
    Expr zeroDivisor = d.or(d.negate()).xor(Expr.ofInt(-1));
    Expr leastDividend = x.and(x.negate());
    return new Batch(
        map,
        map.stored().substitute(Map.of(ArrayMap.RESULT, result)),
        zeroDivisor.or(leastDividend));
  }
}
