package io.magicdiv.core.ssa;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.IntervalMath;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Bounds an integer value at a point in the code. No run-time guard stands behind the answer, so it
 * relies only on what the JVM enforces: a parameter, field or result declared as {@code byte} may
 * hold any {@code int}.
 */
public final class Ranges {
  private static final Interval LENGTH = new Interval(0, Integer.MAX_VALUE);
  private static final int MAX_DEPTH = 40;

  /** How far up the dominators a test is looked for. */
  private static final int MAX_TESTS = 48;

  /** Loops nest the search exponentially; when the steps run out, a value may be anything. */
  private int stepsLeft = 2_000;

  private int depth;
  private final Map<Value, Interval> assumed = new HashMap<>();

  private final Budget budget;

  private Ranges(Budget budget) {
    this.budget = budget;
  }

  /** Returns the range of a value that is available in {@code block}. */
  public static Interval of(Value value, Block block, Budget budget) {
    return new Ranges(budget).range(value, block);
  }

  private Interval range(Value copy, Block block) {
    Value value = copy.source();
    if (value.kind == Value.Kind.CONSTANT) {
      return new Interval(value.constant, value.constant);
    }
    if (stepsLeft <= 0 || depth == MAX_DEPTH) {
      return Interval.all(value.type());
    }
    stepsLeft--;
    budget.spend(2);
    depth++;
    Interval range = computed(value, block);
    // A test that dominates the block saw the same instance of the value, as its definition
    // dominates the test.
    Block at = block;
    for (int left = MAX_TESTS; left > 0 && at.order > value.block.order; left--) {
      if (at.predecessors.size() == 1) {
        range = alongEdge(value, range, at.predecessors.get(0), at);
      }
      at = requireNonNull(at.dominator);
    }
    depth--;
    return range;
  }

  private Interval alongEdge(Value value, Interval range, Block from, Block to) {
    budget.spend(1);
    Block.Branch branch = to.isHandler ? null : from.branch();
    if (branch == null) {
      return range;
    }
    Comparison holds = from.holdsTowards(branch, to);
    if (branch.left().source() == value && branch.right().source() != value) {
      return range.where(holds, range(branch.right(), from));
    }
    if (branch.right().source() == value && branch.left().source() != value) {
      return range.where(holds.mirrored(), range(branch.left(), from));
    }
    return range;
  }

  private Interval computed(Value value, Block block) {
    return switch (value.kind) {
      case ARITHMETIC -> {
        Interval first = range(value.operands.get(0), block);
        Interval second = value.operands.size() == 1 ? first : range(value.operands.get(1), block);
        yield IntervalMath.apply(value.operator, value.type(), first, second);
      }
      case DIVISION -> {
        DivisionKind operation = value.operation();
        Interval x = range(value.operands.get(0), block);
        Interval d = range(value.operands.get(1), block);
        yield operation.remainder()
            ? IntervalMath.remainder(operation.rounding(), value.type(), x, d)
            : IntervalMath.quotient(operation.rounding(), value.type(), x, d);
      }
      case LENGTH -> LENGTH;
      case ELEMENT ->
          switch (value.opcode()) {
            case Opcodes.BALOAD -> new Interval(Byte.MIN_VALUE, Byte.MAX_VALUE);
            case Opcodes.SALOAD -> new Interval(Short.MIN_VALUE, Short.MAX_VALUE);
            case Opcodes.CALOAD, Opcodes.INVOKEVIRTUAL -> new Interval(0, Character.MAX_VALUE);
            default -> Interval.all(value.type());
          };
      case MERGE -> merged(value);
      default -> Interval.all(value.type());
    };
  }

  /**
   * A loop-carried value is bounded by induction: guess a range that holds on entry, and keep it if
   * no trip can leave it. The last guess, the whole type, always holds.
   */
  private Interval merged(Value merge) {
    Interval known = assumed.get(merge);
    if (known != null) {
      return known;
    }
    Interval entry = requireNonNull(incoming(merge, false));
    Interval all = Interval.all(merge.type());
    Interval[] guesses = {
      entry.union(new Interval(0, 0)),
      new Interval(Math.min(entry.min(), 0), all.max()),
      new Interval(all.min(), entry.max()),
      all
    };
    for (Interval guess : guesses) {
      assumed.put(merge, guess);
      Interval carried = incoming(merge, true);
      assumed.remove(merge);
      if (carried == null || guess.contains(carried)) {
        return carried == null ? entry : entry.union(carried);
      }
    }
    return all;
  }

  /** Returns the union over the back edges or over the others, or null if there are none. */
  private @Nullable Interval incoming(Value merge, boolean backEdges) {
    Interval union = null;
    for (int index = 0; index < merge.operands.size(); index++) {
      Block from = merge.block.predecessors.get(index);
      if (backEdges == (from.order >= merge.block.order)) {
        Value operand = merge.operand(index);
        Interval range = alongEdge(operand, range(operand, from), from, merge.block);
        union = union == null ? range : union.union(range);
      }
    }
    return union;
  }
}
