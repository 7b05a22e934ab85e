package io.magicdiv.core.strategy;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.kernel.Kernel;
import io.magicdiv.core.kernel.Pass;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.Assignment;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.target.Costs;
import io.magicdiv.core.target.Vectors;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Applies {@link Costs} to sites, models and passes. All figures are cycles for one trip. */
final class TripCosts {
  private TripCosts() {}

  /** Returns a division as written, among so many other operations. */
  static double withDivider(SiteFacts site, int others) {
    int isInt = site.operation().type() == NumberType.INT ? 1 : 0;
    return Costs.scalar(others, isInt, 1 - isInt);
  }

  static double withArm(Arm arm, int others) {
    Set<Expr> dividends = Set.of(Arm.dividend(NumberType.INT), Arm.dividend(NumberType.LONG));
    Expr partner = arm.partnerResult();
    return Costs.scalar(
        others
            + operations(
                Graphs.dependents(
                    dividends,
                    partner == null ? List.of(arm.result()) : List.of(arm.result(), partner))),
        0,
        0);
  }

  /** Returns the loop as written, where the JIT knows the divisors of the given sites. */
  static double asWritten(LoopModel model, Set<SiteFacts> constant) {
    int operations = model.loads().size() + model.stores().size();
    for (Expr node : Graphs.nodes(model.roots())) {
      operations += isWork(model, node) ? 1 : 0;
    }
    // Most of that is masks, and a branch may skip the rest.
    operations = model.branches() ? Math.min(operations, Costs.BRANCHING_OPERATIONS) : operations;
    int[] dividers = new int[2];
    for (LoopModel.Quotient division : model.divisions()) {
      SiteFacts site = division.site();
      // A division that some trips skip may hardly ever run.
      if (division.conditional()) {
        continue;
      }
      if (site.followsPartner()) {
        operations += 2;
      } else if (constant.contains(site)) {
        boolean shift =
            division.divisor().isConstant() && Long.bitCount(division.divisor().bits()) == 1;
        operations +=
            (shift ? 2 : Costs.CONSTANT_OPERATIONS)
                + (site.operation().remainder() ? 2 : 0)
                + (site.operation().isCall() ? 3 : 0);
      } else {
        dividers[site.operation().type().slots() - 1]++;
      }
    }
    return Math.max(Costs.scalar(operations, dividers[0], dividers[1]), latency(model));
  }

  /**
   * Returns a kernel that runs in one pass. Check mode must choose what it would choose otherwise.
   */
  static double of(Kernel kernel, Vectors vectors) {
    Pass trip = kernel.trip();
    Pass unchecked =
        new Pass(
            trip.loads(),
            trip.guarded(),
            trip.stops(),
            List.of(),
            trip.stores(),
            trip.assignments());
    return kernel.isVector()
        ? vector(kernel.model(), unchecked, vectors)
        : scalar(kernel.model(), unchecked);
  }

  /** Tests of indexes are left out, as the loop as written makes them too. */
  private static double scalar(LoopModel model, Pass pass) {
    List<Expr> work = new ArrayList<>();
    for (Expr node : Graphs.nodes(pass.roots())) {
      if (isWork(model, node)) {
        work.add(node);
      }
    }
    int operations =
        operations(work) + pass.loads().size() + pass.stores().size() + pass.stops().size();
    return Math.max(Costs.scalar(operations, 0, 0), latency(model));
  }

  /**
   * Returns how long a trip waits for the last, as in {@code h = h * 31 + q}. Other work overlaps
   * that.
   */
  private static int latency(LoopModel model) {
    int longest = 0;
    // Branches have become masks, which are slower than the loop's own code.
    for (Assignment variable : model.branches() ? List.<Assignment>of() : model.variables()) {
      Map<Expr, Integer> ready = new HashMap<>();
      for (Expr node : Graphs.dependents(Set.of(variable.variable()), List.of(variable.value()))) {
        int start = 0;
        for (Expr operand : node.operands()) {
          start = Math.max(start, ready.getOrDefault(operand, 0));
        }
        ready.put(node, node.operands().isEmpty() ? 0 : start + Costs.latency(node));
      }
      longest = Math.max(longest, ready.getOrDefault(variable.value(), 0));
    }
    return longest;
  }

  private static double vector(LoopModel model, Pass pass, Vectors vectors) {
    double cost = 0;
    for (Expr node : Graphs.nodes(pass.roots())) {
      cost += isWork(model, node) ? Costs.vector(node, vectors) : 0;
    }
    for (Access access : pass.accesses()) {
      cost += Costs.vectorAccess(access.value().type(), vectors);
    }
    return cost;
  }

  /** Unrolling folds counters' steps and index sums into addressing modes. */
  private static boolean isWork(LoopModel model, Expr node) {
    return !node.operands().isEmpty() && model.stride(node) == null;
  }

  private static int operations(Collection<Expr> nodes) {
    int operations = 0;
    for (Expr node : nodes) {
      operations += node.operands().isEmpty() ? 0 : Costs.operations(node);
    }
    return operations;
  }
}
