package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Operator;

/**
 * Divides a {@code long} that is never negative. The product is subtracted, not added to: C2 would
 * otherwise keep the caller's running sum in the register that x86 multiplies into, and spill it on
 * every trip.
 */
public final class Complement extends Sequence {
  public static final Sequence INSTANCE = new Complement();

  private Complement() {
    super(
        "complement",
        """
        Let l = ceil(log2 d) and m = floor(2^(63+l) / d), so m*d = 2^(63+l) - e with 0 < e < d < 2^l.
        As 0 < x + 1 <= 2^63, (x + 1) * m / 2^(63+l) lies below (x + 1) / d by less than 1/d,
        and so strictly between q and q + 1, where q is the quotient.
        Then z = (x + 1) * m / 2^64 lies strictly between q * 2^(l-1) and (q + 1) * 2^(l-1),
        and (ceil(z) - 1) >> (l - 1) = q. Math.multiplyHigh reads m as m - 2^64, and ~x = -(x + 1),
        so it gives floor(x + 1 - z) = x + 1 - ceil(z). Subtracting that from x leaves ceil(z) - 1.
        """);
  }

  @Override
  Expr quotient(Dividend dividend, Expr d) {
    Expr x = dividend.value();
    Expr product = x.xor(Expr.ofLong(-1)).with(Operator.MULTIPLY_HIGH, Magic.signed(d).minus(1));
    return x.minus(product).shr(Magic.log2(d).minus(1));
  }
}
