package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Operator;

/** Divides with no multiply wider than the operands, which C2 vectorises on every JDK. */
public final class Lanes extends Sequence {
  public static final Sequence INSTANCE = new Lanes("lanes", true);

  /** The same for a {@code long}. Only AVX-512 multiplies those in vectors. */
  public static final Sequence HALVES = new Lanes("halves", false);

  private final boolean intOnly;

  private Lanes(String name, boolean intOnly) {
    super(
        name,
        Magic.SIGNED_PROOF
            + Magic.UNSIGNED_PROOF
            + """
      The product's upper half is built from halves of H = N/2 bits, x = xh*2^H + xl and
      m = mh*2^H + ml, where only xh may be negative:
      t = xh*ml + (xl*ml >>> H); mulhi = xh*mh + (t >> H) + ((xl*mh + t mod 2^H) >>> H).
      A product of halves plus one more half fits N bits, so no carry is lost.
      """);
    this.intOnly = intOnly;
  }

  @Override
  boolean isIntOnly() {
    return intOnly;
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    Expr shift = Magic.log2(d).minus(1);
    if (x.unsigned()) {
      Expr t = multiplyHigh(x.value(), Magic.unsigned(d), Operator.SHIFT_RIGHT_UNSIGNED);
      return x.value().minus(t).ushr(1).plus(t).ushr(shift);
    }
    return x.correctSign(multiplyHigh(x.value(), Magic.signed(d), Operator.SHIFT_RIGHT).shr(shift));
  }

  private static Expr multiplyHigh(Expr x, Expr magic, Operator upperHalf) {
    int half = x.type().bits() / 2;
    long low = (1L << half) - 1;
    Expr m = magic.to(x.type());
    Expr mh = m.ushr(half);
    Expr ml = m.and(low);
    Expr xh = x.with(upperHalf, Expr.ofInt(half));
    Expr xl = x.and(low);
    Expr t = xh.times(ml).plus(xl.times(ml).ushr(half));
    Expr carry = xl.times(mh).plus(t.and(low)).ushr(half);
    return xh.times(mh).plus(t.with(upperHalf, Expr.ofInt(half))).plus(carry);
  }
}
