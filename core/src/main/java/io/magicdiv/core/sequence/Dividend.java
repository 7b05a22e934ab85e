package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.NumberType;

/**
 * A dividend with what is known of it.
 *
 * @param unsigned whether a set top bit counts as magnitude, here and in the divisor
 * @param range its values as signed numbers
 */
record Dividend(Expr value, boolean unsigned, Interval range) {
  boolean mayBeNegative() {
    return !unsigned && !range.isNonNegative();
  }

  /** Returns the value, or for a negative one its complement, which is not negative. */
  Dividend complemented() {
    long max = Math.max(range.max(), ~range.min());
    return new Dividend(value.xor(value.sign()), false, new Interval(0, max));
  }

  /** Turns a quotient that is one too low for negative dividends into the truncated one. */
  Expr correctSign(Expr floor) {
    return mayBeNegative() ? floor.minus(value.sign()) : floor;
  }

  /** Returns an {@code int} operand of this division as the {@code long} that it stands for. */
  Expr widen(Expr operand) {
    return unsigned ? operand.zeroExtend() : operand.to(NumberType.LONG);
  }
}
