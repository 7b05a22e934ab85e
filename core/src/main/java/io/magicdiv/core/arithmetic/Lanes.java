package io.magicdiv.core.arithmetic;

/** Divides an {@code int} in {@code int} arithmetic alone, which C2 vectorises on every JDK. */
public final class Lanes extends Sequence {
  public static final Sequence INSTANCE = new Lanes();

  private Lanes() {
    super(
        "lanes",
        Magic.SIGNED_PROOF
            + Magic.UNSIGNED_PROOF
            + """
            The product's upper half is built from 16-bit halves, x = xh*2^16 + xl and
            m = mh*2^16 + ml, where only xh may be negative:
            t = xh*ml + (xl*ml >>> 16); mulhi = xh*mh + (t >> 16) + ((xl*mh + (t & 0xFFFF)) >>> 16).
            A product of halves plus one more half fits 32 bits, so no carry is lost.
            """);
  }

  @Override
  boolean isIntOnly() {
    return true;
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
    Expr m = magic.to(NumberType.INT);
    Expr mh = m.ushr(16);
    Expr ml = m.and(0xFFFF);
    Expr xh = x.with(upperHalf, Expr.ofInt(16));
    Expr xl = x.and(0xFFFF);
    Expr t = xh.times(ml).plus(xl.times(ml).ushr(16));
    Expr carry = xl.times(mh).plus(t.and(0xFFFF)).ushr(16);
    return xh.times(mh).plus(t.with(upperHalf, Expr.ofInt(16))).plus(carry);
  }
}
