package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;

/** Divides an {@code int} with one 64-bit multiply: the shortest scalar sequence. */
public final class Wide extends Sequence {
  public static final Sequence PLAIN = new Wide("wide", false);

  /** Takes the sign off the critical path, for a remainder that feeds the next dividend. */
  public static final Sequence DIRECT_REMAINDER = new Wide("wide-direct", true);

  private final boolean direct;

  private Wide(String name, boolean direct) {
    super(
        name,
        Magic.SIGNED_PROOF
            + """
            Unsigned, m is 2^s / d rounded to nearest, so |e| < 2^(l-1) and (x + 1) * |e| < 2^s.
            If m was rounded up, the same bound holds. If it was rounded down, (x + 1) * m / 2^s
            lies just below (x + 1) / d, and has the same floor as x/d.
            Both factors have 32 bits, so their product fits a long.
            """);
    this.direct = direct;
  }

  @Override
  boolean isIntOnly() {
    return true;
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    return x.correctSign(floor(x, d));
  }

  @Override
  Expr remainder(Dividend x, Expr d) {
    if (direct && x.mayBeNegative()) {
      // x - (floor - sign) * d, regrouped so that only one subtraction waits for the multiplies.
      return x.value().minus(x.value().sign().and(d)).minus(floor(x, d).times(d));
    }
    return super.remainder(x, d);
  }

  private static Expr floor(Dividend x, Expr d) {
    Expr wide = x.widen(x.value());
    Expr shift = Magic.log2(d).plus(31);
    if (!x.unsigned()) {
      return wide.times(Magic.signed(d)).shr(shift).to(NumberType.INT);
    }
    Expr halves = Magic.unsigned(d).plus(0xFFFF_FFFFL);
    return Magic.timesNearest(wide, halves).ushr(shift).to(NumberType.INT);
  }
}
