package io.magicdiv.core.expr;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rebuilds graphs with some nodes replaced. What they shared, the results share. */
public class Substitution {
  private final Map<Expr, Expr> results;

  public Substitution(Map<Expr, Expr> replacements) {
    results = new HashMap<>(replacements);
  }

  /** Replaces one more node, in the graphs that are rebuilt from now on. */
  public final void put(Expr node, Expr replacement) {
    results.put(node, replacement);
  }

  public final Expr apply(Expr node) {
    Expr result = results.get(node);
    if (result == null) {
      List<Expr> operands = new ArrayList<>();
      for (Expr operand : node.operands()) {
        operands.add(apply(operand));
      }
      result = operands.isEmpty() ? node : rebuild(node, operands);
      results.put(node, result);
    }
    return result;
  }

  public final Condition apply(Condition condition) {
    return new Condition(apply(condition.left()), condition.comparison(), apply(condition.right()));
  }

  /** Returns what an operation becomes, given what its operands became. */
  protected Expr rebuild(Expr node, List<Expr> operands) {
    return Expr.apply(node.operator(), node.type(), operands);
  }
}
