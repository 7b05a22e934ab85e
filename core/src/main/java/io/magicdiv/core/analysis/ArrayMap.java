package io.magicdiv.core.analysis;

import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.NumberType;
import java.util.List;

/**
 * A loop that does nothing but store a function of one or two {@code int} elements, with one
 * division in it, for each index from a counter up to {@code bound}. Its expressions have the
 * {@link #element}s and values from in front of the loop as their inputs.
 *
 * @param stored what is stored, where {@link #RESULT} stands for the division's result
 */
public record ArrayMap(
    int counterSlot,
    Expr bound,
    Read output,
    List<Read> inputs,
    Expr dividend,
    Expr divisor,
    Expr stored) {
  public static final Expr RESULT = Expr.input("result", NumberType.INT);

  /** Returns the input that stands for the element of {@code inputs.get(index)}. */
  public static Expr element(int index) {
    return Expr.input("element" + index, NumberType.INT);
  }
}
