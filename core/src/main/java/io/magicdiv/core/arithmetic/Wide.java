package io.magicdiv.core.arithmetic;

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
            + Magic.UNSIGNED_PROOF
            + "Both factors have 32 bits, so their product fits a long.\n");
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
    Expr quotient =
        x.unsigned()
            ? wide.times(Magic.unsigned(d)).ushr(32).plus(wide).ushr(Magic.log2(d))
            : wide.times(Magic.signed(d)).shr(Magic.log2(d).plus(31));
    return quotient.to(NumberType.INT);
  }
}
