package io.magicdiv.core.loop;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.ssa.Block;
import io.magicdiv.core.ssa.Budget;
import io.magicdiv.core.ssa.EnclosingClass;
import io.magicdiv.core.ssa.Equivalence;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.ssa.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * What a loop seems to do on each trip. These are guesses: a callee or another thread may change
 * what it reads.
 */
public final class LoopGuesses {
  /** The search for a carried chain follows this many stores to one kind of place. */
  private static final int MAX_STORES_FOLLOWED = 16;

  final EnclosingClass owner;
  final Loop loop;
  final Budget budget;
  private final List<Value> values = new ArrayList<>();
  private final Map<String, List<Value>> fieldStores = new HashMap<>();
  private final Map<Integer, List<Value>> elementStores = new HashMap<>();
  private final Map<Value, Boolean> invariant = new HashMap<>();
  private final @Nullable Counter counter;

  private boolean hasCalls;
  private int operationsPerDivision = -1;

  LoopGuesses(EnclosingClass owner, Loop loop, Budget budget) {
    this.owner = owner;
    this.loop = loop;
    this.budget = budget;

    for (Block block : loop.blocks()) {
      budget.spend(1 + block.values().size());
      values.addAll(block.values());
    }

    for (Value value : values) {
      hasCalls |= value.kind() == Value.Kind.CALL;
      if (value.kind() == Value.Kind.FIELD_STORE) {
        append(fieldStores, value.field().name, value);
      } else if (value.kind() == Value.Kind.ELEMENT_STORE) {
        append(elementStores, value.opcode() - Opcodes.IASTORE, value);
      }
    }
    counter = Counter.of(this);
  }

  private static <K> void append(Map<K, List<Value>> lists, K key, Value value) {
    lists.putIfAbsent(key, new ArrayList<>());
    requireNonNull(lists.get(key)).add(value);
  }

  @Nullable Counter counter() {
    return counter;
  }

  public Loop loop() {
    return loop;
  }

  /** Returns whether a trip calls, allocates or locks, so that its cost is unknown. */
  public boolean hasCalls() {
    return hasCalls;
  }

  public boolean hasInnerLoop() {
    return !loop.isInnermost();
  }

  /** Returns how much other arithmetic a trip does for each division by a variable. */
  public int operationsPerDivision() {
    if (operationsPerDivision >= 0) {
      return operationsPerDivision;
    }
    int operations = 0;
    int divisions = 0;
    budget.spend(values.size());
    for (Value value : values) {
      if (value.kind() == Value.Kind.DIVISION && !isInvariant(value)) {
        boolean literal = value.operand(1).kind() == Value.Kind.CONSTANT;
        divisions += literal ? 0 : 1;
        operations += literal ? 5 : 0;
      } else if (value.kind() == Value.Kind.ARITHMETIC || value.kind() == Value.Kind.OTHER) {
        operations += isInvariant(value) || isIndexOnly(value) ? 0 : 1;
      }
    }
    operationsPerDivision = operations / Math.max(divisions, 1);
    return operationsPerDivision;
  }

  /** Unrolling folds counter steps and index sums into addressing modes. */
  private static boolean isIndexOnly(Value value) {
    if (!value.is(Operator.ADD) && !value.is(Operator.SUBTRACT)) {
      return false;
    }
    boolean step = value.operand(1).kind() == Value.Kind.CONSTANT;
    for (Value user : value.users()) {
      boolean access = user.kind() == Value.Kind.ELEMENT || user.kind() == Value.Kind.ELEMENT_STORE;
      if (!(access && user.operand(1) == value || step && user.kind() == Value.Kind.MERGE)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether the loop itself leaves the value the same on every trip. */
  boolean isInvariant(Value copy) {
    Value value = copy;
    while (value.kind() == Value.Kind.LOAD) {
      budget.spend(1);
      if (!loop.writes(value.slot()) && loop.contains(value.block())) {
        return true;
      }
      value = value.operands().get(0);
    }
    if (value.kind() == Value.Kind.CONSTANT || !loop.contains(value.block())) {
      return true;
    }
    Boolean known = invariant.get(value);
    if (known == null) {
      known = isRepeatable(value);
      for (int index = 0; known && index < value.operands().size(); index++) {
        known = isInvariant(value.operands().get(index));
      }
      invariant.put(value, known);
    }
    return known;
  }

  private boolean isRepeatable(Value value) {
    return switch (value.kind()) {
      case ARITHMETIC, DIVISION, LENGTH -> true;
      case FIELD ->
          !owner.declaresWith(value.field(), Opcodes.ACC_VOLATILE) && storesTo(value).isEmpty();
      case ELEMENT -> storesTo(value).isEmpty();
      default -> false;
    };
  }

  /** Returns the stores of the same field name, or to arrays of the same element type. */
  private List<Value> storesTo(Value read) {
    return read.kind() == Value.Kind.FIELD
        ? fieldStores.getOrDefault(read.field().name, List.of())
        : elementStores.getOrDefault(read.opcode() - Opcodes.IALOAD, List.of());
  }

  /** Returns what earlier trips may have stored where a field or element read looks. */
  private List<Value> storedBefore(Value read) {
    List<Value> stored = new ArrayList<>();
    List<Value> stores = storesTo(read);
    for (Value store : stores.subList(0, Math.min(stores.size(), MAX_STORES_FOLLOWED))) {
      boolean reaches =
          read.kind() == Value.Kind.FIELD
              || Equivalence.likely(budget, read.operands().get(0), store.operands().get(0))
                  && (isInvariant(read.operands().get(1))
                      || !Equivalence.likely(
                          budget, read.operands().get(1), store.operands().get(1)));
      if (reaches) {
        stored.add(store.operands().get(store.operands().size() - 1));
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
      budget.spend(1);
      if (loop.contains(value.block()) && seen.add(value)) {
        pending.addAll(value.operands());
        if (value.kind() == Value.Kind.FIELD || value.kind() == Value.Kind.ELEMENT) {
          pending.addAll(storedBefore(value));
        }
      }
    }
    return seen;
  }
}
