package io.magicdiv.core.loop;

import static io.magicdiv.core.loop.NotUnderstood.require;
import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Expr;
import java.util.HashMap;
import java.util.Map;

/**
 * Bounds the size that a graph would have were nothing in it shared, and so the time to compare two
 * equal graphs.
 */
final class TreeSizes {
  private static final int MAX_TREE_SIZE = 20_000;

  private final Map<Expr, Integer> treeSizes = new HashMap<>();

  Expr bounded(Expr expression) throws NotUnderstood {
    if (!treeSizes.containsKey(expression)) {
      int size = 1;
      for (Expr operand : expression.operands()) {
        size += requireNonNull(treeSizes.get(bounded(operand)));
      }
      require(size <= MAX_TREE_SIZE, NotUnderstood.TOO_LARGE);
      treeSizes.put(expression, size);
    }
    return expression;
  }
}
