package io.magicdiv.core.kernel;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.Masks;
import io.magicdiv.core.expr.Substitution;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.ArrayRef;
import io.magicdiv.core.loop.Assignment;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.Reduction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lays a trip out for vectors: as one pass over the loop's own arrays if C2 would take that, and
 * else in strips.
 */
final class VectorLayout {
  private final LoopModel model;
  private final LaneValues lanes;
  private final int direction;
  private final Pass trip;
  private final Set<Expr> results;

  /**
   * Creates the layout of a trip in which the given results of divisions are computed in vectors.
   */
  VectorLayout(LoopModel model, LaneValues lanes, int direction, Pass trip, Set<Expr> results) {
    this.model = model;
    this.lanes = lanes;
    this.direction = direction;
    this.trip = trip;
    this.results = results;
  }

  /** Any two arrays might be one, so C2 must see that all accesses share an index. */
  boolean isOnePass() {
    if (!finishesInVectors() || !staysInVectors()) {
      return false;
    }
    Expr index = trip.accesses().get(0).index();
    boolean shared =
        index.operationCount() <= 1
            && Graphs.nodes(List.of(index)).contains(model.exit().counter());
    for (Access access : trip.accesses()) {
      shared &= access.index().equals(index);
    }
    return shared && undivided().fitsOnePass(trip.accesses().size());
  }

  /** Returns whether C2 could vectorise the whole trip, were all its indexes the same. */
  private boolean staysInVectors() {
    if (!hasOnlyLanes()
        || !trip.stops().isEmpty()
        || trip.accesses().isEmpty()
        || model.exit().step() != direction) {
      return false;
    }
    PassSplitter splitter = undivided();
    boolean all = splitter.isUnrolled(trip.accesses().size());
    for (Assignment variable : trip.assignments()) {
      // C2 reduces only in loops that count up.
      all &=
          !splitter.needs(variable.variable())
              && (direction > 0 || model.stride(variable.variable()) != null);
    }
    return all;
  }

  private PassSplitter undivided() {
    return new PassSplitter(
        model, storedValues(), List.of(), reductions(new ArrayList<>(), new ArrayList<>()));
  }

  /** A pass stores only what it has computed. */
  private boolean finishesInVectors() {
    boolean all = hasOnlyLanes();
    for (Access store : trip.stores()) {
      all &= !store.value().operands().isEmpty() && !model.isInvariant(store.value());
    }
    return all;
  }

  private boolean hasOnlyLanes() {
    boolean all = trip.guarded().isEmpty();
    for (Access store : trip.stores()) {
      all &=
          !store.type().isNarrow()
              && Objects.equals(model.stride(store.index()), direction)
              && lanes.contains(store.value());
    }
    for (Assignment variable : trip.assignments()) {
      all &= model.stride(variable.variable()) != null || lanes.reduction(variable) != null;
    }
    for (Condition stop : trip.stops()) {
      all &= isInLanes(stop);
    }
    return all;
  }

  private boolean isInLanes(Condition stop) {
    return lanes.contains(failure(stop)) && !model.isInvariant(failure(stop));
  }

  private static Expr failure(Condition stop) {
    return Masks.select(
        stop, Expr.constant(stop.left().type(), 0), Expr.constant(stop.left().type(), -1));
  }

  private List<Expr> storedValues() {
    List<Expr> values = new ArrayList<>();
    for (Access store : trip.stores()) {
      values.add(store.value());
    }
    return values;
  }

  /**
   * Returns the accumulating operations, and adds what a strip does to each variable to the lists.
   */
  private Map<Expr, Expr> reductions(List<Assignment> before, List<Assignment> after) {
    Map<Expr, Expr> accumulators = new LinkedHashMap<>();
    for (Assignment assignment : trip.assignments()) {
      Expr variable = assignment.variable();
      Integer step = model.stride(variable);
      if (step != null) {
        after.add(new Assignment(variable, variable.plus(Strips.COUNT.times(Expr.ofInt(step)))));
      } else {
        Reduction reduction = requireNonNull(lanes.reduction(assignment));
        Expr partial = Expr.input("partial " + variable.name(), variable.type());
        accumulators.put(partial.with(reduction.operator(), reduction.term()), partial);
        before.add(new Assignment(partial, variable));
        after.add(new Assignment(variable, partial));
      }
    }
    return accumulators;
  }

  /**
   * Returns the strips, or null if they would need too many buffers or a tail that runs backwards.
   */
  @Nullable Strips inStrips() {
    boolean hasTail = !finishesInVectors() || !trip.checks().isEmpty();
    if (hasTail && direction < 0) {
      return null;
    }
    List<Assignment> before = new ArrayList<>();
    List<Assignment> after = new ArrayList<>();
    Map<Expr, Expr> accumulators = hasTail ? new LinkedHashMap<>() : reductions(before, after);
    List<Condition> scalarStops = new ArrayList<>();
    Expr hazards = accumulateHazards(scalarStops, accumulators, before);
    Pass rest =
        new Pass(
            trip.loads(),
            trip.guarded(),
            scalarStops,
            trip.checks(),
            trip.stores(),
            trip.assignments());
    Set<Expr> computed = new LinkedHashSet<>(hasTail ? List.of() : storedValues());
    Set<Expr> kept = new LinkedHashSet<>(computed);
    if (hasTail) {
      findFrontier(rest.roots(), computed, kept);
    }

    List<Strips.Copy> copiesIn = new ArrayList<>();
    PassSplitter vectorPart = new PassSplitter(model, computed, List.of(), accumulators);
    for (Access load : trip.loads()) {
      if (!vectorPart.needs(load.value())) {
        kept.remove(load.value());
      }
    }
    PassSplitter splitter = new PassSplitter(model, computed, kept, accumulators);
    for (Access load : trip.loads()) {
      if (splitter.needs(load.value())) {
        copiesIn.add(copy(splitter.holder(load.value()), load));
      }
    }
    List<Pass> passes = splitter.split();
    List<Strips.Copy> copiesOut = new ArrayList<>();
    for (Access store : hasTail ? List.<Access>of() : trip.stores()) {
      copiesOut.add(copy(splitter.holder(store.value()), store));
    }
    Pass tail = hasTail ? Disguises.ofScalar(model, tail(rest, kept, splitter)) : null;
    boolean fits = !passes.isEmpty();
    for (Strips.Buffer buffer : splitter.buffers) {
      fits &= buffer.number() < Strips.BUFFERS;
    }
    for (Pass pass : passes) {
      for (Access store : pass.stores()) {
        fits &= store.value().type().isInteger();
      }
    }
    return fits
        ? new Strips(copiesIn, before, passes, hazards, tail, copiesOut, after, splitter.buffers)
        : null;
  }

  private Expr accumulateHazards(
      List<Condition> scalarStops, Map<Expr, Expr> accumulators, List<Assignment> before) {
    Expr any = null;
    for (Condition stop : trip.stops()) {
      if (isInLanes(stop)) {
        any = any == null ? failure(stop) : any.or(failure(stop).to(any.type()));
      } else {
        scalarStops.add(stop);
      }
    }
    if (any == null) {
      return Expr.ofInt(0);
    }
    Expr hazards = Expr.input("hazards", any.type());
    accumulators.put(hazards.or(any), hazards);
    before.add(new Assignment(hazards, Expr.constant(any.type(), 0)));
    return hazards;
  }

  /**
   * Finds what the tail takes from buffers: the largest parts in lanes that hold a division, and
   * the elements that it needs besides.
   */
  private void findFrontier(List<Expr> roots, Set<Expr> computed, Set<Expr> kept) {
    Set<Expr> divided = Graphs.dependents(results, roots);
    Set<Expr> seen = new HashSet<>();
    Deque<Expr> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      Expr node = pending.pop();
      if (!seen.add(node) || model.isInvariant(node) || model.slots().containsKey(node)) {
        continue;
      }
      if (lanes.contains(node) && (node.operands().isEmpty() || divided.contains(node))) {
        kept.add(node);
        computed.addAll(node.operands().isEmpty() ? List.of() : List.of(node));
      } else {
        pending.addAll(node.operands());
      }
    }
  }

  private Pass tail(Pass rest, Set<Expr> kept, PassSplitter splitter) {
    List<Access> loads = new ArrayList<>();
    Substitution buffered = new Substitution(Map.of());
    for (Expr value : kept) {
      Expr content = Expr.input("buffered" + loads.size(), value.type());
      loads.add(splitter.element(value, content));
      buffered.put(value, content);
    }
    for (Access load : rest.loads()) {
      if (!splitter.needs(load.value())) {
        loads.add(load);
      }
    }
    return new Pass(
            loads, rest.guarded(), rest.stops(), rest.checks(), rest.stores(), rest.assignments())
        .with(buffered);
  }

  /** Where the loop runs downwards, a strip's elements are still copied from the lowest up. */
  private Strips.Copy copy(ArrayRef buffer, Access access) {
    return new Strips.Copy(
        buffer,
        access.array(),
        direction > 0 ? access.index() : access.index().minus(Strips.COUNT).plus(1));
  }
}
