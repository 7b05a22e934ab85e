package io.magicdiv.core.kernel;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.Assignment;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.Reduction;
import io.magicdiv.core.target.Jit;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells which values of a trip C2 can compute for many trips at once. */
final class LaneValues {
  private final LoopModel model;
  private final Jit jit;
  private final Map<Expr, Boolean> known = new HashMap<>();

  /**
   * Creates them from the elements of {@code int} and {@code long} arrays that a trip moves on from
   * by {@code direction}.
   */
  LaneValues(LoopModel model, Jit jit, int direction) {
    this.model = model;
    this.jit = jit;
    for (Access load : model.loads()) {
      known.put(
          load.value(),
          !load.type().isNarrow() && Objects.equals(model.stride(load.index()), direction));
    }
    for (Assignment variable : model.variables()) {
      known.put(variable.variable(), direction > 0 && model.stride(variable.variable()) != null);
    }
  }

  boolean contains(Expr value) {
    Boolean answer = known.get(value);
    if (answer == null) {
      answer = model.isInvariant(value) || isVectorOperation(value);
      known.put(value, answer);
    }
    return answer;
  }

  private boolean isVectorOperation(Expr value) {
    boolean possible =
        !value.operands().isEmpty()
            && jit.vectorises(value)
            && (!value.operator().isShift() || model.isInvariant(value.operands().get(1)));
    for (Expr operand : value.operands()) {
      possible = possible && contains(operand);
    }
    return possible;
  }

  /** Returns what a trip does to a variable if lanes can do it in any order, or else null. */
  @Nullable Reduction reduction(Assignment variable) {
    Reduction reduction = Reduction.of(variable.variable(), variable.value());
    return reduction != null
            && contains(reduction.term())
            && !model.isInvariant(reduction.term())
            && jit.vectorises(variable.variable().with(reduction.operator(), reduction.term()))
        ? reduction
        : null;
  }
}
