package io.magicdiv.core.loop;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.ssa.Loop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Exactly what one trip of a loop does, from its header back to its header, provided that nothing
 * throws. For {@code for (; i < n; i++) out[i] = in[i] / d} it has the variable {@code i := i + 1},
 * the load {@code in[i]}, one division, the store {@code out[i]}, and the exit {@code i < n}.
 *
 * <p>Branches have become masks, so every load and division of either side is listed. All loads
 * come before all stores, which is right unless a load in {@link #loadsAfterStores} overlaps a
 * store.
 *
 * @param variables what a trip does to each carried local
 * @param slots the local of each variable
 * @param invariants the inputs that no trip changes
 * @param divisions in order: the operands of one may use the results of earlier ones
 * @param branches whether the trip has branches besides its exit
 */
public record LoopModel(
    Loop loop,
    List<Assignment> variables,
    Map<Expr, Integer> slots,
    Map<Expr, Invariant> invariants,
    List<Access> loads,
    List<Access> loadsAfterStores,
    List<Quotient> divisions,
    List<Access> stores,
    Exit exit,
    boolean branches) {

  /**
   * A division.
   *
   * @param result the input that stands for its result
   * @param conditional whether some trips skip it; the site's ranges then hold only on the others
   */
  public record Quotient(
      SiteFacts site, Expr dividend, Expr divisor, Expr result, boolean conditional) {}

  /**
   * The only test that ends the loop. Each trip moves {@code position} by {@code step} towards
   * {@code bound}, and the loop goes on at least until it gets there.
   *
   * @param counter a variable that moves by the same step
   * @param isPlain whether the test is one by which C2 counts a loop, such as {@code i + 1 < n}
   */
  public record Exit(Expr counter, Expr position, int step, Expr bound, boolean isPlain) {
    /** Returns how far the position is from the bound; it wraps if that is over 2^31. */
    private Expr distance() {
      return step > 0 ? bound.minus(position) : position.minus(bound);
    }

    /**
     * Returns a number of trips that certainly lie ahead with a whole one after them, given {@link
     * #hasAtLeast}.
     */
    public Expr trips() {
      return distance().over(Expr.ofInt(Math.abs(step))).minus(1);
    }

    public List<Condition> hasAtLeast(int trips) {
      return List.of(
          Condition.of(distance(), Comparison.GREATER_OR_EQUAL, (trips + 1L) * Math.abs(step)),
          new Condition(position, step > 0 ? Comparison.LESS : Comparison.GREATER, bound));
    }
  }

  public boolean isInvariant(Expr value) {
    return isInvariant(invariants, value);
  }

  static boolean isInvariant(Map<Expr, Invariant> invariants, Expr value) {
    for (Expr node : Graphs.nodes(List.of(value))) {
      if (node.operator() == Operator.INPUT && !invariants.containsKey(node)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns what each trip adds to an {@code int} value, modulo 2^32, or null if that is not a
   * constant.
   */
  public @Nullable Integer stride(Expr value) {
    return stride(invariants, variables, value);
  }

  static @Nullable Integer stride(
      Map<Expr, Invariant> invariants, List<Assignment> variables, Expr value) {
    Map<Expr, Integer> strides = new HashMap<>();
    for (Assignment variable : variables) {
      Reduction step = Reduction.of(variable.variable(), variable.value());
      if (step != null
          && step.operator() == Operator.ADD
          && step.term().isConstant()
          && step.term().type() == NumberType.INT) {
        strides.put(variable.variable(), (int) step.term().bits());
      }
    }
    Set<Expr> fixed = new HashSet<>(invariants.keySet());
    for (Expr node : Graphs.nodes(List.of(value))) {
      if (fixed.contains(node)
          || node.operator() != Operator.INPUT && fixed.containsAll(node.operands())) {
        fixed.add(node);
        strides.put(node, 0);
      } else if (node.type() == NumberType.INT
          && node.operands().size() == 2
          && strides.keySet().containsAll(node.operands())) {
        combine(node, strides);
      }
    }
    return strides.get(value);
  }

  private static void combine(Expr node, Map<Expr, Integer> strides) {
    Expr left = node.operands().get(0);
    Expr right = node.operands().get(1);
    Expr leftStride = Expr.ofInt(requireNonNull(strides.get(left)));
    Expr rightStride = Expr.ofInt(requireNonNull(strides.get(right)));
    Expr stride =
        switch (node.operator()) {
          case ADD, SUBTRACT -> leftStride.with(node.operator(), rightStride);
          case MULTIPLY -> left.isConstant() ? rightStride.times(left) : leftStride.times(right);
          case SHIFT_LEFT -> leftStride.shl(right);
          default -> node;
        };
    if (stride.isConstant()) {
      strides.put(node, (int) stride.bits());
    }
  }

  /** Returns everything that a trip computes. */
  public List<Expr> roots() {
    List<Expr> roots = new ArrayList<>();
    for (Access load : loads) {
      roots.add(load.index());
    }
    for (Quotient division : divisions) {
      Collections.addAll(roots, division.dividend(), division.divisor());
    }
    for (Access store : stores) {
      Collections.addAll(roots, store.index(), store.value());
    }
    for (Assignment variable : variables) {
      roots.add(variable.value());
    }
    return roots;
  }

  /** Returns whether a division's operands wait for its own result from an earlier trip. */
  public boolean isChain(Quotient division) {
    Set<Expr> reached = new HashSet<>(Set.of(division.result()));
    for (int round = 0; round < variables.size() + divisions.size(); round++) {
      Set<Expr> dependents = Graphs.dependents(reached, roots());
      for (Assignment variable : variables) {
        if (dependents.contains(variable.value())) {
          reached.add(variable.variable());
        }
      }
      for (Quotient other : divisions) {
        if (dependents.contains(other.dividend()) || dependents.contains(other.divisor())) {
          if (other.result().equals(division.result())) {
            return true;
          }
          reached.add(other.result());
        }
      }
    }
    return false;
  }

  /** Returns whether the loop runs up to the end of an array. */
  public boolean spansArray() {
    return invariants.get(exit.bound()) instanceof Invariant.Length;
  }
}
