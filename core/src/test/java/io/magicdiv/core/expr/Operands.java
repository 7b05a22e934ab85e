package io.magicdiv.core.expr;

import io.magicdiv.core.strategy.Hoist;
import java.math.BigInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The awkward operands that all tests share, and division as mathematics defines it. */
public final class Operands {
  private Operands() {}

  /** Returns small numbers, and the neighbours of each power of two that matters, of both signs. */
  public static long[] boundaries(NumberType type) {
    LongStream nearPowers =
        IntStream.of(1, 2, 3, 7, 8, 15, 16, 17, 22, 24, 30, 31, 32, 33, 51, 52, 53, 62, 63)
            .boxed()
            .flatMapToLong(bit -> LongStream.of((1L << bit) - 1, 1L << bit, (1L << bit) + 1));
    LongStream others =
        LongStream.of(
            0,
            6,
            10,
            14,
            641,
            1000,
            1_000_000_007,
            3_758_096_384L,
            0xAAAAAAAAAAAAAAABL,
            Hoist.FALLBACK);
    return LongStream.concat(nearPowers, others)
        .flatMap(value -> LongStream.of(value, -value))
        .map(type::wrap)
        .distinct()
        .toArray();
  }

  /** Returns the dividends at which a proof is tightest: around the multiples nearest each end. */
  public static long[] tightest(Interval range, long d) {
    return LongStream.of(
            range.min(),
            range.max(),
            0,
            d,
            Long.divideUnsigned(-1, d) * d,
            (int) (0xFFFF_FFFFL / (d & 0xFFFF_FFFFL | 1) * d))
        .flatMap(end -> LongStream.of(end, end / d * d))
        .flatMap(x -> LongStream.of(x - 1, x, x + 1))
        .filter(range::contains)
        .distinct()
        .toArray();
  }

  public static long quotient(Rounding rounding, NumberType type, long x, long d) {
    BigInteger modulus = BigInteger.ONE.shiftLeft(type.bits());
    BigInteger a =
        rounding == Rounding.UNSIGNED ? BigInteger.valueOf(x).mod(modulus) : BigInteger.valueOf(x);
    BigInteger b =
        rounding == Rounding.UNSIGNED ? BigInteger.valueOf(d).mod(modulus) : BigInteger.valueOf(d);
    int fraction = a.remainder(b).signum() * b.signum();
    int step =
        rounding == Rounding.FLOOR
            ? Math.min(fraction, 0)
            : rounding == Rounding.CEILING ? Math.max(fraction, 0) : 0;
    return type.wrap(a.divide(b).longValue() + step);
  }

  public static long remainder(Rounding rounding, NumberType type, long x, long d) {
    return type.wrap(x - quotient(rounding, type, x, d) * d);
  }

  /** Computes one operation, faster than building a graph of constants would. */
  public static long fold(
      Operator operator, NumberType result, NumberType operand, long a, long b) {
    return Folding.fold(operator, result, operand, a, b);
  }
}
