package io.magicdiv.core.loop;

import static io.magicdiv.core.loop.NotUnderstood.NOT_COUNTED;
import static io.magicdiv.core.loop.NotUnderstood.known;
import static io.magicdiv.core.loop.NotUnderstood.require;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the test by which a loop goes on as a counter on its way to a bound. */
final class LoopExit {
  private static final int MAX_STEP = 1 << 16;

  private LoopExit() {}

  static LoopModel.Exit of(
      Condition test, Map<Expr, Invariant> invariants, List<Assignment> variables)
      throws NotUnderstood {
    boolean mirrored = LoopModel.isInvariant(invariants, test.left());
    Expr position = mirrored ? test.right() : test.left();
    Expr bound = mirrored ? test.left() : test.right();
    Comparison comparison = mirrored ? test.comparison().mirrored() : test.comparison();
    int step = known(LoopModel.stride(invariants, variables, position), NOT_COUNTED);
    require(
        step != 0
            && step > -MAX_STEP
            && step < MAX_STEP
            && LoopModel.isInvariant(invariants, bound),
        NOT_COUNTED);
    require(step > 0 ? comparison.holds(0, 1) : comparison.holds(1, 0), NOT_COUNTED);
    for (Assignment variable : variables) {
      Expr counter = variable.variable();
      if (Graphs.nodes(List.of(position)).contains(counter)
          && Objects.equals(LoopModel.stride(invariants, variables, counter), step)) {
        return new LoopModel.Exit(
            counter,
            position,
            step,
            bound,
            comparison != Comparison.NOT_EQUAL && position.operationCount() <= 1);
      }
    }
    throw new NotUnderstood(NOT_COUNTED);
  }
}
