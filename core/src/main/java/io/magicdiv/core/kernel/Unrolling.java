package io.magicdiv.core.kernel;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.expr.Substitution;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.Assignment;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.target.Jit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells whether C2 will unroll, and so may vectorise, a pass. One that is too large for that gets
 * exclusive ors with zero, for which C2 raises its limit.
 */
final class Unrolling extends Substitution {
  private final Set<Expr> padded;

  private Unrolling(Set<Expr> padded) {
    super(Map.of());
    this.padded = padded;
  }

  /** Returns whether a pass with these operations and so many accesses can be unrolled. */
  static boolean fits(List<Expr> operations, int accesses) {
    int nodes = nodes(operations, accesses);
    return nodes <= Jit.UNROLLED_NODES
        || nodes <= Jit.LARGE_LOOP_NODES && places(operations).size() >= missingXors(operations);
  }

  /** Returns the pass with any exclusive ors that it needs. */
  static Pass pad(LoopModel model, Pass pass) {
    List<Expr> loaded = new ArrayList<>();
    for (Access load : pass.loads()) {
      loaded.add(load.value());
    }
    loaded.addAll(model.slots().keySet());
    Set<Expr> varying = Graphs.dependents(loaded, pass.roots());
    List<Expr> operations = new ArrayList<>();
    for (Expr node : varying) {
      if (!node.operands().isEmpty() && model.stride(node) == null) {
        operations.add(node);
      }
    }
    List<Expr> places = places(operations);
    for (Assignment assignment : pass.assignments()) {
      places.remove(assignment.value());
    }
    return nodes(operations, pass.accesses().size()) <= Jit.UNROLLED_NODES
        ? pass
        : pass.with(
            new Unrolling(
                new HashSet<>(
                    places.subList(0, Math.min(missingXors(operations), places.size())))));
  }

  static int nodes(List<Expr> operations, int accesses) {
    int nodes = Jit.NODES_FOR_ACCESS * accesses;
    for (Expr operation : operations) {
      nodes += Jit.nodes(operation);
    }
    return nodes;
  }

  /** Of two in a row, C2 may fold one away. */
  private static int missingXors(List<Expr> operations) {
    int missing = Jit.XORS_FOR_LARGE_LOOP;
    for (Expr operation : operations) {
      boolean counts = operation.operator() == Operator.XOR && operation.type() == NumberType.INT;
      for (Expr operand : operation.operands()) {
        counts &= operand.operator() != Operator.XOR;
      }
      missing -= counts ? 1 : 0;
    }
    return Math.max(missing, 0);
  }

  /**
   * Returns the values that are neither an exclusive or nor the operand of one. Nor may both
   * operands of a sum or the like become one, which would undo their {@link Disguises}.
   */
  private static List<Expr> places(List<Expr> operations) {
    List<Expr> places = new ArrayList<>();
    for (Expr operation : operations) {
      if (operation.operator() == Operator.XOR) {
        places.removeAll(operation.operands());
      } else if (operation.type() == NumberType.INT) {
        places.add(operation);
        if (operation.operator().isCommutative()) {
          Expr left = operation.operands().get(0);
          Expr right = operation.operands().get(1);
          if (right.operator() == Operator.XOR) {
            places.remove(left);
          } else if (left.operator() == Operator.XOR || places.contains(left)) {
            places.remove(right);
          }
        }
      }
    }
    return places;
  }

  @Override
  protected Expr rebuild(Expr node, List<Expr> operands) {
    Expr rebuilt = super.rebuild(node, operands);
    return padded.contains(node) ? rebuilt.xor(Kernel.HIDDEN_ZERO) : rebuilt;
  }
}
