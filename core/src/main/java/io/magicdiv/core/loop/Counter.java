package io.magicdiv.core.loop;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.ssa.Block;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.ssa.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * The test that ends a counted loop: it goes on while {@code position continuesIf bound}.
 *
 * @param variable the header's merge that each trip moves by the same amount
 * @param position the variable plus or minus invariants
 * @param steps the invariants that each trip adds
 * @param backSteps the invariants that each trip subtracts
 */
record Counter(
    Value variable,
    Value position,
    Comparison continuesIf,
    Value bound,
    List<Value> steps,
    List<Value> backSteps) {

  /** Returns the counter of a loop that has no other way out than to throw, or null. */
  static @Nullable Counter of(LoopGuesses body) {
    Loop loop = body.loop;
    Block exit = onlyExit(loop);
    Block.Branch branch = exit == null ? null : exit.branch();
    if (exit == null || branch == null || exit.loop() != loop || !loop.alwaysRuns(exit)) {
      return null;
    }
    Block inside = exit.successors().get(loop.contains(exit.successors().get(0)) ? 0 : 1);
    Comparison continuesIf = exit.holdsTowards(branch, inside);
    return body.isInvariant(branch.right())
        ? of(body, branch.left(), continuesIf, branch.right())
        : of(body, branch.right(), continuesIf.mirrored(), branch.left());
  }

  private static @Nullable Counter of(
      LoopGuesses body, Value position, Comparison continuesIf, Value bound) {
    Value variable = base(body, position, new ArrayList<>(), new ArrayList<>());
    if (!variable.isMergeAt(body.loop)
        || !body.isInvariant(bound)
        || continuesIf == Comparison.EQUAL) {
      return null;
    }
    Counter counter = null;
    for (int index = 0; index < variable.operands().size(); index++) {
      if (body.loop.contains(variable.block().predecessors().get(index))) {
        List<Value> steps = new ArrayList<>();
        List<Value> backSteps = new ArrayList<>();
        if (base(body, variable.operands().get(index), steps, backSteps) != variable) {
          return null;
        }
        counter = new Counter(variable, position, continuesIf, bound, steps, backSteps);
      }
    }
    return counter;
  }

  /** Strips invariant terms from a sum, collecting them, and returns what is left. */
  private static Value base(
      LoopGuesses body, Value sum, List<Value> added, List<Value> subtracted) {
    Value value = sum.source();
    while (body.loop.contains(value.block())) {
      body.budget.spend(1);
      boolean adds = value.is(Operator.ADD);
      if ((adds || value.is(Operator.SUBTRACT)) && body.isInvariant(value.operands().get(1))) {
        (adds ? added : subtracted).add(value.operands().get(1));
        value = value.operand(0);
      } else if (adds && body.isInvariant(value.operands().get(0))) {
        added.add(value.operands().get(0));
        value = value.operand(1);
      } else if (value.is(Operator.CONVERT)) {
        value = value.operand(0);
      } else {
        break;
      }
    }
    return value;
  }

  private static @Nullable Block onlyExit(Loop loop) {
    Block exit = null;
    for (Block block : loop.blocks()) {
      for (Block successor : block.successors()) {
        if (!loop.contains(successor) && successor.lastOpcode() != Opcodes.ATHROW) {
          if (exit != null) {
            return null;
          }
          exit = block;
        }
      }
    }
    return exit;
  }
}
