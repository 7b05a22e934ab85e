package io.magicdiv.core.expr;

import java.util.ArrayList;
import java.util.List;

/** A run-time test of two integer expressions of one type. */
public record Condition(Expr left, Comparison comparison, Expr right) {
  public static Condition of(Expr left, Comparison comparison, long right) {
    return new Condition(left, comparison, Expr.constant(left.type(), right));
  }

  /** Returns whether both sides are constants, so that no test is needed. */
  public boolean isDecided() {
    return left.isConstant() && right.isConstant();
  }

  /** Returns whether the condition is known to hold. */
  public boolean isTrue() {
    return isDecided() && comparison.holds(left.bits(), right.bits());
  }

  /** Returns both sides of each condition, in order. */
  public static List<Expr> sides(List<Condition> conditions) {
    List<Expr> sides = new ArrayList<>();
    for (Condition condition : conditions) {
      sides.add(condition.left);
      sides.add(condition.right);
    }
    return sides;
  }
}
