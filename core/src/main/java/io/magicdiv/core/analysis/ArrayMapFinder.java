package io.magicdiv.core.analysis;

import io.magicdiv.core.arithmetic.Comparison;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.NumberType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.analysis.BasicValue;

/**
 * Recognises an {@link ArrayMap}. Trips of such a loop are carried out elsewhere with no guard, so
 * every instruction that could throw or be seen must be accounted for.
 */
final class ArrayMapFinder {
  private static final int MAX_INPUTS = 2;

  /** With more, C2 no longer unrolls the loop that takes this one's place. */
  private static final int MAX_OPERATIONS = 3;

  private final LoopBody body;
  private final EarlyValues early;
  private final Counter counter;
  private final Value division;
  private final Map<String, Read> inputs = new LinkedHashMap<>();
  private int operations;

  ArrayMapFinder(LoopBody body, EarlyValues early, Counter counter, Value division) {
    this.body = body;
    this.early = early;
    this.counter = counter;
    this.division = division;
  }

  /** Returns the map, or null; the counter must be the only one of the {@code carried} locals. */
  @Nullable ArrayMap find(BitSet carried) {
    Value store = onlyStore();
    boolean carriesOnlyCounter = carried.cardinality() == 1 && carried.get(counter.variable().slot);
    if (store == null
        || !carriesOnlyCounter
        || !countsUpByOne()
        || !body.isStraight()
        || !isAllUsedBy(store)) {
      return null;
    }
    Read output = array(store);
    Expr bound = early.steady(counter.bound());
    Expr dividend = express(division.operands.get(0));
    Expr divisor = express(division.operands.get(1));
    Expr stored = express(store.operands.get(2));
    if (output == null
        || bound == null
        || dividend == null
        || divisor == null
        || stored == null
        || inputs.isEmpty()) {
      return null;
    }
    return new ArrayMap(
        counter.variable().slot,
        bound,
        output,
        List.copyOf(inputs.values()),
        dividend,
        divisor,
        stored);
  }

  private boolean countsUpByOne() {
    Value variable = counter.variable();
    return counter.hasUnitStep()
        && counter.backSteps().isEmpty()
        && counter.steps().get(0).source().constant == 1
        && counter.continuesIf() == Comparison.LESS
        && counter.position().source() == variable
        && variable.type() == NumberType.INT;
  }

  private @Nullable Value onlyStore() {
    for (Value value : body.values()) {
      if (value.opcode() == Opcodes.IASTORE) {
        return value;
      }
    }
    return null;
  }

  private boolean isAllUsedBy(Value store) {
    Set<Value> used = body.dependencies(store);
    used.addAll(body.dependencies(counter.bound()));
    for (Value value : body.values()) {
      boolean harmless =
          switch (value.kind) {
            case ARITHMETIC, BRANCH, MERGE -> true;
            default -> used.contains(value);
          };
      if (!harmless) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Read array(Value access) {
    return access.operand(1) == counter.variable()
        ? early.steadyArray(access.operands.get(0))
        : null;
  }

  private @Nullable Expr express(Value copy) {
    Value value = copy.source();
    if (value == division) {
      return ArrayMap.RESULT;
    } else if (!value.basic.equals(BasicValue.INT_VALUE)) {
      return null;
    } else if (body.isInvariant(copy)) {
      return early.steady(copy);
    } else if (value.opcode() == Opcodes.IALOAD) {
      return element(array(value));
    } else if (value.kind != Value.Kind.ARITHMETIC || ++operations > MAX_OPERATIONS) {
      return null;
    }
    List<Expr> operands = new ArrayList<>();
    for (Value operand : value.operands) {
      Expr expression = express(operand);
      if (expression == null) {
        return null;
      }
      operands.add(expression);
    }
    boolean shiftsByElement = value.operator.isShift() && !body.isInvariant(value.operands.get(1));
    return shiftsByElement ? null : Expr.apply(value.operator, NumberType.INT, operands);
  }

  private @Nullable Expr element(@Nullable Read array) {
    if (array == null) {
      return null;
    }
    inputs.putIfAbsent(array.path(), array);
    return inputs.size() > MAX_INPUTS
        ? null
        : ArrayMap.element(List.copyOf(inputs.keySet()).indexOf(array.path()));
  }
}
