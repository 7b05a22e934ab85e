package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.expr.Rounding;

/** Tests {@code x % d == 0} with one multiply, for a general divisor that is positive. */
public final class Divisibility extends Sequence {
  public static final Sequence INSTANCE = new Divisibility();

  private Divisibility() {
    super(
        "divisibility",
        """
      For an int, m is within 1 of 2^64 / d, so modulo 2^64, x*m is (x mod d) * 2^64 / d with an error
      under 2^32. A multiple of d therefore lands within 2^32 of zero. Any other x starts over 2^33 away,
      since d is below 2^31, and stays outside.
      For a long, let d = odd * 2^k. Multiplying by the inverse of odd permutes the longs and sends each
      multiple q*odd to q. So x is a multiple of odd iff the product is within MAX_VALUE / odd of zero,
      and of d iff its low k bits are zero too.
      """);
  }

  public static boolean covers(Division division) {
    return division.type() == NumberType.INT || division.rounding() != Rounding.UNSIGNED;
  }

  @Override
  public boolean testsZeroOnly() {
    return true;
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    return x.value().over(d);
  }

  @Override
  Expr remainder(Dividend x, Expr d) {
    return d.type() == NumberType.INT ? fraction(x, d) : inverse(x.value(), d);
  }

  private static Expr fraction(Dividend x, Expr d) {
    Expr m = Expr.ofLong(Long.MAX_VALUE).over(d.to(NumberType.LONG)).shl(1).plus(1);
    return x.widen(x.value()).times(m).plus(1L << 32).ushr(33).to(NumberType.INT);
  }

  private static Expr inverse(Expr x, Expr d) {
    Expr odd = d.ushr(d.unary(Operator.TRAILING_ZEROS, NumberType.INT));
    // The seed is right in its low 5 bits, and each Newton step doubles that.
    Expr inverse = odd.times(Expr.ofLong(3)).xor(Expr.ofLong(2));
    for (int bits = 5; bits < 64; bits *= 2) {
      inverse = inverse.times(Expr.ofLong(2).minus(odd.times(inverse)));
    }
    Expr limit = Expr.ofLong(Long.MAX_VALUE).over(odd);
    Expr product = x.times(inverse);
    Expr outside = limit.plus(product).or(limit.minus(product)).ushr(63);
    return outside.or(x.and(d.and(d.negate()).minus(1)));
  }
}
