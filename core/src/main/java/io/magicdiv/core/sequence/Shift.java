package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;

/** Divides by a positive power of two, 1 included, in place of a general divisor. */
public final class Shift extends Sequence {
  public static final Sequence INSTANCE = new Shift();

  private Shift() {
    super(
        "shift",
        """
        For d = 2^k, x >> k is floor(x / d). Adding d - 1 to a negative x first cannot overflow,
        and turns that floor into the truncated quotient.
        """);
  }

  /** Returns the test that {@code d} is a positive power of two, as a single comparison. */
  public static Condition appliesTo(Expr d) {
    Expr lowestBit = Expr.constant(d.type(), 1).shl(exponent(d));
    return new Condition(d, Comparison.EQUAL, lowestBit.and(Interval.all(d.type()).max()));
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    return x.mayBeNegative() ? biased(x, d).shr(exponent(d)) : x.value().ushr(exponent(d));
  }

  @Override
  Expr remainder(Dividend x, Expr d) {
    return x.mayBeNegative()
        ? x.value().minus(biased(x, d).and(d.negate()))
        : x.value().and(d.minus(1));
  }

  @Override
  Expr floorQuotient(Dividend x, Expr d) {
    return x.value().shr(exponent(d));
  }

  private static Expr biased(Dividend x, Expr d) {
    return x.value().plus(x.value().sign().and(d.minus(1)));
  }

  private static Expr exponent(Expr d) {
    return d.unary(Operator.TRAILING_ZEROS, NumberType.INT);
  }
}
