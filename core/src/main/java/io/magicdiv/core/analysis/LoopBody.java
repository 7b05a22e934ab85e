package io.magicdiv.core.analysis;

import io.magicdiv.core.arithmetic.Operator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/**
 * What a loop does on each trip. Its answers about memory are guesses that steer speed: a guard at
 * the site covers whatever a callee or another thread changes.
 */
public final class LoopBody {
  final Owner owner;
  final Loop loop;
  final List<Value> values = new ArrayList<>();
  private final List<Value> stores = new ArrayList<>();
  private final Map<Value, Boolean> invariant = new HashMap<>();
  private boolean hasCalls;

  LoopBody(Owner owner, Loop loop) {
    this.owner = owner;
    this.loop = loop;
    for (Block block : loop.blocks) {
      values.addAll(block.values);
    }
    for (Value value : values) {
      hasCalls |= value.kind == Value.Kind.CALL;
      if (value.kind == Value.Kind.FIELD_STORE || value.kind == Value.Kind.ELEMENT_STORE) {
        stores.add(value);
      }
    }
  }

  public Loop loop() {
    return loop;
  }

  /** Returns whether a trip calls, allocates or locks, so that its cost is unknown. */
  public boolean hasCalls() {
    return hasCalls;
  }

  /** Returns whether the test that ends the loop is its only branch. */
  boolean isStraight() {
    int branches = 0;
    for (Block block : loop.blocks) {
      branches += block.successors.size() - 1 + (block.isHandler ? 1 : 0);
    }
    return branches == 1;
  }

  public boolean hasInnerLoop() {
    return !loop.isInnermost;
  }

  /** Returns how much other arithmetic a trip does for each division by a variable. */
  public int operationsPerDivision() {
    int operations = 0;
    int divisions = 0;
    for (Value value : values) {
      if (value.kind == Value.Kind.DIVISION && !isInvariant(value)) {
        boolean literal = value.operand(1).kind == Value.Kind.CONSTANT;
        divisions += literal ? 0 : 1;
        operations += literal ? 5 : 0;
      } else if (value.kind == Value.Kind.ARITHMETIC || value.kind == Value.Kind.OTHER) {
        operations += isInvariant(value) || isIndexOnly(value) ? 0 : 1;
      }
    }
    return operations / Math.max(divisions, 1);
  }

  /** Unrolling folds counter steps and index sums into addressing modes. */
  private static boolean isIndexOnly(Value value) {
    if (!value.is(Operator.ADD) && !value.is(Operator.SUBTRACT)) {
      return false;
    }
    boolean step = value.operand(1).kind == Value.Kind.CONSTANT;
    for (Value user : value.users) {
      boolean access = user.kind == Value.Kind.ELEMENT || user.kind == Value.Kind.ELEMENT_STORE;
      if (!(access && user.operand(1) == value || step && user.kind == Value.Kind.MERGE)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether the loop itself leaves the value the same on every trip. */
  boolean isInvariant(Value copy) {
    Value value = copy;
    while (value.kind == Value.Kind.LOAD) {
      if (!loop.writtenSlots.get(value.slot) && loop.contains(value.block)) {
        return true;
      }
      value = value.operands.get(0);
    }
    if (value.kind == Value.Kind.CONSTANT || !loop.contains(value.block)) {
      return true;
    }
    Boolean known = invariant.get(value);
    if (known == null) {
      known = isRepeatable(value);
      for (int index = 0; known && index < value.operands.size(); index++) {
        known = isInvariant(value.operands.get(index));
      }
      invariant.put(value, known);
    }
    return known;
  }

  private boolean isRepeatable(Value value) {
    return switch (value.kind) {
      case ARITHMETIC, DIVISION, LENGTH -> true;
      case FIELD ->
          !owner.declaresWith(value.field(), Opcodes.ACC_VOLATILE) && storesTo(value).isEmpty();
      case ELEMENT -> storesTo(value).isEmpty();
      default -> false;
    };
  }

  /** Returns the stores of the same field name, or to arrays of the same element type. */
  private List<Value> storesTo(Value read) {
    List<Value> found = new ArrayList<>();
    for (Value store : stores) {
      boolean matches =
          read.kind == Value.Kind.FIELD
              ? store.kind == Value.Kind.FIELD_STORE && store.field().name.equals(read.field().name)
              : store.opcode() - Opcodes.IASTORE == read.opcode() - Opcodes.IALOAD;
      if (matches) {
        found.add(store);
      }
    }
    return found;
  }

  /** Returns what earlier trips may have stored where a field or element read looks. */
  private List<Value> storedBefore(Value read) {
    List<Value> stored = new ArrayList<>();
    for (Value store : storesTo(read)) {
      boolean reaches =
          read.kind == Value.Kind.FIELD
              || Equivalence.likely(this, read.operands.get(0), store.operands.get(0))
                  && (isInvariant(read.operands.get(1))
                      || !Equivalence.likely(this, read.operands.get(1), store.operands.get(1)));
      if (reaches) {
        stored.add(store.operands.get(store.operands.size() - 1));
      }
    }
    return stored;
  }

  /** Returns all the values in the loop that {@code start} depends on, over any number of trips. */
  Set<Value> dependencies(Value start) {
    Set<Value> seen = new HashSet<>();
    Deque<Value> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      Value value = pending.pop().source();
      if (loop.contains(value.block) && seen.add(value)) {
        pending.addAll(value.operands);
        if (value.kind == Value.Kind.FIELD || value.kind == Value.Kind.ELEMENT) {
          pending.addAll(storedBefore(value));
        }
      }
    }
    return seen;
  }

  /** Returns whether the value depends on something that the loop steps or accumulates. */
  boolean followsTrips(Value value) {
    for (Value dependency : dependencies(value)) {
      if (dependency.isMergeAt(loop)) {
        return true;
      }
    }
    return false;
  }
}
