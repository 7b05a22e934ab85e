package io.magicdiv.core.analysis;

import io.magicdiv.core.arithmetic.Comparison;
import io.magicdiv.core.arithmetic.NumberType;
import io.magicdiv.core.arithmetic.Operator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Matches a loop against the shapes that benchmarks show C2 to vectorise. */
final class VectorShapeFinder {
  private final LoopBody body;
  private final Counter counter;
  private final Set<Value> site;
  private final Set<Value> visited = new HashSet<>();
  private @Nullable Value index;
  private int operations;
  private boolean usesCounter;
  private boolean usesMinMax;
  private boolean reduces;
  private boolean sumsLongs;

  private VectorShapeFinder(LoopBody body, Counter counter, Set<Value> site) {
    this.body = body;
    this.counter = counter;
    this.site = site;
  }

  /** Returns the loop's shape around a division, or a pair of them, or null if it has none. */
  static @Nullable VectorShape find(LoopBody body, Counter counter, Set<Value> site) {
    VectorShapeFinder finder = new VectorShapeFinder(body, counter, site);
    return finder.matches()
        ? new VectorShape(
            finder.operations,
            finder.usesCounter,
            finder.usesMinMax,
            finder.reduces,
            finder.sumsLongs)
        : null;
  }

  /**
   * Returns whether the loop only stores the quotients of signed {@code byte} or {@code short}
   * elements. C2 vectorises the casts around that, but no {@code int} arithmetic between them.
   */
  static boolean dividesSmallElements(LoopBody body, Counter counter, Value division) {
    VectorShapeFinder finder = new VectorShapeFinder(body, counter, Set.of(division));
    Value load = division.operand(0);
    if (division.opcode() != Opcodes.IDIV
        || load.opcode() != Opcodes.BALOAD && load.opcode() != Opcodes.SALOAD
        || !body.loop.contains(load.block)
        || !finder.isSimpleLoop()
        || !finder.isAtTheIndex(load)) {
      return false;
    }
    for (Value value : body.values()) {
      boolean allowed =
          switch (value.kind) {
            case ARITHMETIC, BRANCH -> true;
            case ELEMENT_STORE -> finder.isAtTheIndex(value) && storesAsItIs(value, division, load);
            case MERGE -> value == counter.variable() || !body.carries(value);
            default -> value == division || value == load || body.isInvariant(value);
          };
      if (!allowed) {
        return false;
      }
    }
    return true;
  }

  /** A narrowing cast appears as a shift to the left and one back. */
  private static boolean storesAsItIs(Value store, Value division, Value load) {
    Value stored = store.operand(2);
    if (store.opcode() == Opcodes.IASTORE) {
      return stored == division;
    }
    return store.opcode() - Opcodes.IASTORE == load.opcode() - Opcodes.IALOAD
        && stored.is(Operator.SHIFT_RIGHT)
        && stored.operand(0).is(Operator.SHIFT_LEFT)
        && stored.operand(0).operand(0) == division;
  }

  private boolean isSimpleLoop() {
    return counter.hasUnitStep()
        && counter.position().type() == NumberType.INT
        && counter.variable().type() == NumberType.INT
        && counter.continuesIf() != Comparison.NOT_EQUAL
        && body.isStraight();
  }

  private boolean matches() {
    if (!isSimpleLoop()) {
      return false;
    }
    for (Value value : body.values()) {
      if (!body.isInvariant(value) && !isAllowed(value)) {
        return false;
      }
    }
    return visited.containsAll(site);
  }

  private boolean isAllowed(Value value) {
    return switch (value.kind) {
      case ARITHMETIC, BRANCH -> true;
      case DIVISION -> site.contains(value) || isShift(value);
      case ELEMENT -> value.opcode() == Opcodes.IALOAD && isAtTheIndex(value);
      case ELEMENT_STORE ->
          value.opcode() == Opcodes.IASTORE && isAtTheIndex(value) && isLane(value.operands.get(2));
      case MERGE -> value == counter.variable() || !body.carries(value) || isReduction(value);
      default -> false;
    };
  }

  private static boolean isShift(Value division) {
    Value divisor = division.operand(1);
    return division.opcode() == Opcodes.IDIV
        && divisor.kind == Value.Kind.CONSTANT
        && Long.bitCount(divisor.constant) == 1;
  }

  /** Any two arrays might be one, so C2 needs to see that all accesses share an index. */
  private boolean isAtTheIndex(Value access) {
    Value used = access.operands.get(1);
    if (index == null) {
      index = used;
      List<Value> offsets = new ArrayList<>();
      if (Counter.base(body, used, offsets, offsets) != counter.variable() || offsets.size() > 1) {
        return false;
      }
    }
    return body.isInvariant(access.operands.get(0)) && Equivalence.likely(body, index, used);
  }

  private boolean isReduction(Value merge) {
    if (!merge.isMergeAt(body.loop) || !merge.isInteger()) {
      return false;
    }
    Value next = merge.operand(merge.block.predecessors.indexOf(body.loop.latches.get(0)));
    boolean associative =
        next.is(Operator.ADD)
            || next.is(Operator.XOR)
            || next.is(Operator.OR)
            || next.is(Operator.AND);
    if (!associative || !isUsedOnlyBy(merge, next) || !isUsedOnlyBy(next, merge)) {
      return false;
    }
    Value term = next.operand(next.operand(0) == merge ? 1 : 0);
    operations++;
    reduces = true;
    if (merge.type() == NumberType.LONG) {
      sumsLongs = true;
      return next.is(Operator.ADD) && term.is(Operator.CONVERT) && isLane(term.operands.get(0));
    }
    return !body.isInvariant(term) && isLane(term);
  }

  private boolean isUsedOnlyBy(Value value, Value only) {
    for (Value user : value.users) {
      if (user != only && body.loop.contains(user.block)) {
        return false;
      }
    }
    return value.users.contains(only);
  }

  /** Returns whether an {@code int} can be computed for many trips at once. */
  private boolean isLane(Value copy) {
    Value value = copy.source();
    if (body.isInvariant(copy) || !visited.add(value)) {
      return true;
    }
    if (value == counter.variable()) {
      usesCounter = true;
      return true;
    }
    if (value.is(Operator.CONVERT)) {
      return isWidenedDivision(value.operand(0));
    }
    if (value.kind == Value.Kind.DIVISION) {
      operations += site.contains(value) ? 0 : 4;
      return value.operation().type() == NumberType.INT && isLane(value.operands.get(0));
    }
    if (value.kind != Value.Kind.ARITHMETIC) {
      return value.kind == Value.Kind.ELEMENT;
    }
    operations++;
    usesMinMax |= value.is(Operator.MIN) || value.is(Operator.MAX) || value.is(Operator.ABS);
    Value last = value.operands.get(value.operands.size() - 1);
    return isLane(value.operands.get(0))
        && (value.operator.isShift() ? body.isInvariant(last) : isLane(last));
  }

  /** Matches {@code (int) ((x & 0xFFFFFFFFL) / d)} and its signed kin, whose casts C2 cancels. */
  private boolean isWidenedDivision(Value division) {
    if (!site.contains(division)) {
      return false;
    }
    visited.add(division);
    Value widened = division.operand(0);
    if (widened.is(Operator.AND)
        && widened.operand(1).kind == Value.Kind.CONSTANT
        && widened.operand(1).constant == 0xFFFF_FFFFL) {
      widened = widened.operand(0);
    }
    return widened.is(Operator.CONVERT) && isLane(widened.operands.get(0));
  }
}
