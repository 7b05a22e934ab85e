package io.magicdiv.superopt;

import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a program must compute, on the bits of its input and its result.
 *
 * @param function the one right result, or null if only {@code predicate} says what is right
 * @param predicate 1 for an input and a result that is acceptable for it, else 0
 * @param literals the numbers that its source mentions
 */
public record Specification(
    boolean takesFloat,
    boolean givesFloat,
    @Nullable IntUnaryOperator function,
    IntBinaryOperator predicate,
    List<Integer> literals) {

  /** Returns the specification of a function from int to int. */
  public static Specification of(IntUnaryOperator function, List<Integer> literals) {
    return new Specification(
        false, false, function, (x, result) -> function.applyAsInt(x) == result ? 1 : 0, literals);
  }

  boolean accepts(int x, int result) {
    try {
      return predicate.applyAsInt(x, result) != 0;
    } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
      throw new SpecificationException(
          "the specification threw "
              + e
              + " for x = "
              + (takesFloat ? Float.toString(Float.intBitsToFloat(x)) : Integer.toString(x)));
    }
  }
}
