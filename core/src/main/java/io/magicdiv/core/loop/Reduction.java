package io.magicdiv.core.loop;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.Masks;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value written as {@code accumulator operator term}, where the order of the terms does not
 * matter.
 */
public record Reduction(Operator operator, Expr term) {
  private static final List<Operator> OPERATORS =
      List.of(Operator.ADD, Operator.XOR, Operator.OR, Operator.AND, Operator.MIN, Operator.MAX);

  /** Returns the value as a reduction of the accumulator, or null if it is none. */
  public static @Nullable Reduction of(Expr accumulator, Expr value) {
    for (Operator operator : OPERATORS) {
      Expr term = term(accumulator, operator, value);
      if (term != null) {
        return new Reduction(operator, term);
      }
    }
    return null;
  }

  /**
   * Returns {@code condition ? ifTrue : ifFalse} with the accumulator outside the choice, or null.
   */
  static @Nullable Expr select(Expr accumulator, Condition condition, Expr ifTrue, Expr ifFalse) {
    for (Operator operator : OPERATORS) {
      Expr first = term(accumulator, operator, ifTrue);
      Expr second = term(accumulator, operator, ifFalse);
      if (first != null && second != null) {
        return accumulator.with(operator, Masks.select(condition, first, second));
      }
    }
    return null;
  }

  private static @Nullable Expr term(Expr accumulator, Operator operator, Expr value) {
    if (value.equals(accumulator)) {
      return identity(operator, value.type());
    }
    boolean subtracts = operator == Operator.ADD && value.operator() == Operator.SUBTRACT;
    for (int side = 0; side < (subtracts ? 1 : value.operator() == operator ? 2 : 0); side++) {
      Expr other = value.operands().get(1 - side);
      Expr inner =
          Graphs.nodes(List.of(other)).contains(accumulator)
              ? null
              : term(accumulator, operator, value.operands().get(side));
      if (inner != null) {
        return !subtracts && inner.equals(identity(operator, value.type()))
            ? other
            : inner.with(value.operator(), other);
      }
    }
    return null;
  }

  private static Expr identity(Operator operator, NumberType type) {
    return Expr.constant(
        type,
        switch (operator) {
          case AND -> -1;
          case MIN -> Interval.all(type).max();
          case MAX -> Interval.all(type).min();
          default -> 0;
        });
  }
}
