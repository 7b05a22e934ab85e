package io.magicdiv.core.kernel;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Substitution;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.Assignment;
import io.magicdiv.core.loop.LoopModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * The body of one loop of a kernel. A trip loads, leaves the loop if it must, checks, stores, and
 * assigns, in that order. So a trip is carried out whole or not at all.
 *
 * @param guarded the accesses whose index is tested on each trip
 * @param stops the conditions under which the trip may go on
 * @param checks in check mode, the divisions whose results are compared with the original
 *     instruction's
 */
public record Pass(
    List<Access> loads,
    List<Access> guarded,
    List<Condition> stops,
    List<LoopModel.Quotient> checks,
    List<Access> stores,
    List<Assignment> assignments) {
  public List<Access> accesses() {
    List<Access> accesses = new ArrayList<>(loads);
    accesses.addAll(stores);
    return accesses;
  }

  /** Returns every expression that a trip evaluates, as often as it does. */
  public List<Expr> roots() {
    List<Expr> roots = Condition.sides(stops);
    for (Access access : accesses()) {
      roots.add(access.index());
    }
    for (Access access : guarded) {
      Collections.addAll(roots, access.index(), access.index(), access.array().length());
    }
    for (LoopModel.Quotient check : checks) {
      Collections.addAll(roots, check.dividend(), check.divisor(), check.result());
    }
    for (Access store : stores) {
      roots.add(store.value());
    }
    for (Assignment assignment : assignments) {
      roots.add(assignment.value());
    }
    return roots;
  }

  /** Returns the pass with one more variable, which each trip raises by 1. */
  public Pass counting(Expr index) {
    List<Assignment> more = new ArrayList<>(assignments);
    more.add(new Assignment(index, index.plus(1)));
    return new Pass(loads, guarded, stops, checks, stores, more);
  }

  /** Returns the pass with every expression rebuilt. */
  Pass with(Substitution substitution) {
    IdentityHashMap<Access, Access> rebuilt = new IdentityHashMap<>();
    for (Access access : accesses()) {
      rebuilt.put(
          access,
          new Access(
              access.array(),
              access.type(),
              substitution.apply(access.index()),
              substitution.apply(access.value())));
    }
    Pass pass =
        new Pass(
            mapped(loads, rebuilt),
            mapped(guarded, rebuilt),
            new ArrayList<>(),
            new ArrayList<>(),
            mapped(stores, rebuilt),
            new ArrayList<>());
    for (Condition stop : stops) {
      pass.stops.add(substitution.apply(stop));
    }
    for (LoopModel.Quotient check : checks) {
      pass.checks.add(
          new LoopModel.Quotient(
              check.site(),
              substitution.apply(check.dividend()),
              substitution.apply(check.divisor()),
              substitution.apply(check.result()),
              check.conditional()));
    }
    for (Assignment assignment : assignments) {
      pass.assignments.add(
          new Assignment(assignment.variable(), substitution.apply(assignment.value())));
    }
    return pass;
  }

  private static List<Access> mapped(
      List<Access> accesses, IdentityHashMap<Access, Access> rebuilt) {
    List<Access> result = new ArrayList<>();
    for (Access access : accesses) {
      result.add(rebuilt.get(access));
    }
    return result;
  }
}
