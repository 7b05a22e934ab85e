package io.magicdiv.core.expr;

import java.util.List;

/**
 * Comparisons and choices without branches, in operations that every C2 vectorises. A mask is -1 or
 * 0.
 */
public final class Masks {
  private Masks() {}

  /** Returns {@code condition ? ifTrue : ifFalse}. */
  public static Expr select(Condition condition, Expr ifTrue, Expr ifFalse) {
    Expr left = condition.left();
    Expr right = condition.right();
    if (left.isConstant() && !right.isConstant()) {
      return select(new Condition(right, condition.comparison().mirrored(), left), ifTrue, ifFalse);
    }
    return switch (condition.comparison()) {
      case LESS -> blend(less(left, right), ifTrue, ifFalse);
      case NOT_EQUAL -> blend(left.xor(right).or(left.xor(right).negate()).sign(), ifTrue, ifFalse);
      case GREATER ->
          right.isConstant() && right.bits() < Interval.all(right.type()).max()
              ? blend(less(left, right.plus(1)), ifFalse, ifTrue)
              : blend(less(right, left), ifTrue, ifFalse);
      default ->
          select(new Condition(left, condition.comparison().negated(), right), ifFalse, ifTrue);
    };
  }

  /** Returns {@code min}, {@code max} or {@code abs} of the operands. */
  public static Expr expand(Operator operator, List<Expr> operands) {
    Expr first = operands.get(0);
    if (operator == Operator.ABS) {
      return first.xor(first.sign()).minus(first.sign());
    }
    return select(
        new Condition(
            first,
            operator == Operator.MIN ? Comparison.LESS : Comparison.GREATER_OR_EQUAL,
            operands.get(1)),
        first,
        operands.get(1));
  }

  /**
   * The sign of a - b is the answer unless it overflows. That needs unlike signs, and then a's sign
   * is the answer.
   */
  private static Expr less(Expr a, Expr b) {
    Expr difference = a.minus(b);
    if (b.isConstant()) {
      return (b.bits() == 0 ? a : b.bits() > 0 ? difference.or(a) : difference.and(a)).sign();
    }
    return difference.xor(a.xor(b).and(difference.xor(a))).sign();
  }

  private static Expr blend(Expr mask, Expr ifSet, Expr ifClear) {
    return mask.to(ifSet.type()).and(ifSet.xor(ifClear)).xor(ifClear);
  }
}
