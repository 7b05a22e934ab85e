package io.magicdiv.core.kernel;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.Invariant;
import io.magicdiv.core.loop.LoopModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The tests that {@link Kernel#TRIPS} trips stay in bounds, and that a kernel's order of loads and
 * stores cannot show.
 */
final class ArrayTests {
  final List<Condition> tests = new ArrayList<>();
  final Map<Expr, Invariant> invariants;

  private final LoopModel model;

  /**
   * Creates the tests for a kernel that loads a strip's elements ahead of its stores if {@code
   * inStrips}.
   */
  ArrayTests(LoopModel model, boolean inStrips) {
    this.model = model;
    this.invariants = new LinkedHashMap<>(model.invariants());
    List<Access> fixedLoads = new ArrayList<>();
    for (Invariant invariant : model.invariants().values()) {
      if (invariant instanceof Invariant.Element element) {
        fixedLoads.add(element.load());
      }
    }
    for (List<Access> accesses : List.of(model.loads(), model.stores())) {
      for (Access access : accesses) {
        requireInBounds(access);
      }
    }
    for (int index = 0; index < model.stores().size(); index++) {
      Access store = model.stores().get(index);
      for (Access load : fixedLoads) {
        requireApart(store, load, false);
      }
      for (Access load : model.loadsAfterStores()) {
        requireApart(store, load, false);
      }
      for (Access load : inStrips ? model.loads() : List.<Access>of()) {
        // A tail makes these itself, in the loop's own order.
        if (model.stride(load.index()) != null) {
          requireApart(store, load, true);
        }
      }
      for (Access earlier :
          inStrips || model.branches() ? model.stores().subList(0, index) : List.<Access>of()) {
        requireApart(store, earlier, false);
      }
    }
  }

  private void add(Condition test) {
    for (Condition known : tests) {
      if (known.left().equals(test.left())
          && known.right().equals(test.right())
          && known.comparison() == test.comparison()) {
        return;
      }
    }
    tests.add(test);
  }

  /**
   * An index is linear modulo 2^32, so if its first and last values are in bounds without wrapping,
   * all are.
   */
  private void requireInBounds(Access access) {
    Integer stride = model.stride(access.index());
    if (stride == null) {
      return;
    }
    Expr first = access.index();
    Expr length = access.array().length();
    add(Condition.of(first, Comparison.GREATER_OR_EQUAL, 0));
    if (stride == 1) {
      add(new Condition(length.minus(first), Comparison.GREATER_OR_EQUAL, Kernel.TRIPS));
    } else {
      Expr last =
          Kernel.TRIPS
              .minus(1)
              .to(NumberType.LONG)
              .times(Expr.ofLong(stride))
              .plus(first.to(NumberType.LONG));
      add(new Condition(first, Comparison.LESS, length));
      add(
          stride < 0
              ? Condition.of(last, Comparison.GREATER_OR_EQUAL, 0)
              : new Condition(last, Comparison.LESS, length.to(NumberType.LONG)));
    }
  }

  /**
   * Each term is negative if the two are apart for its own reason. Indexes are in bounds by now, so
   * no difference overflows.
   *
   * @param mayRunAhead whether it is enough that the other access never meets what earlier trips
   *     stored
   */
  private void requireApart(Access store, Access other, boolean mayRunAhead) {
    Integer stride = model.stride(store.index());
    Integer otherStride = model.stride(other.index());
    boolean inStep = mayRunAhead && stride != null && stride != 0 && stride.equals(otherStride);
    if (store.type() != other.type() || inStep && store.index().equals(other.index())) {
      return;
    }
    Expr apart = Expr.ofInt(0);
    if (store.array() != other.array()) {
      Expr same =
          Expr.input(
              store.array().length().name() + " is " + other.array().length().name(),
              NumberType.INT);
      invariants.put(same, new Invariant.SameArray(store.array(), other.array()));
      apart = same.minus(1);
    }
    if (stride != null && otherStride != null) {
      apart =
          end(store, stride, true)
              .minus(end(other, otherStride, false))
              .or(end(other, otherStride, true).minus(end(store, stride, false)))
              .or(apart);
      Expr lead =
          stride > 0 ? other.index().minus(store.index()) : store.index().minus(other.index());
      apart = inStep ? apart.or(lead.xor(Expr.ofInt(-1))) : apart;
    }
    add(Condition.of(apart, Comparison.LESS, 0));
  }

  /** Returns the highest or the lowest index that the trips reach. */
  private static Expr end(Access access, int stride, boolean highest) {
    return stride != 0 && stride > 0 == highest
        ? access.index().plus(Kernel.TRIPS.minus(1).times(Expr.ofInt(stride)))
        : access.index();
  }
}
