package io.magicdiv.core.kernel;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Substitution;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.ArrayRef;
import io.magicdiv.core.loop.Assignment;
import io.magicdiv.core.loop.ElementType;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.target.Jit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cuts a graph of vector operations into passes that C2 unrolls, and finds buffers for the values
 * between them.
 */
final class PassSplitter {
  final List<Strips.Buffer> buffers = new ArrayList<>();

  private final LoopModel model;
  private final List<Expr> operations = new ArrayList<>();
  private final Map<Expr, Integer> lastUse = new HashMap<>();
  private final Map<Expr, Expr> accumulators;
  private final Map<Expr, Strips.Buffer> holders = new HashMap<>();

  /**
   * Creates a splitter.
   *
   * @param kept the values that must be in buffers at the end
   * @param accumulators for each operation that accumulates, the variable that it accumulates into
   */
  PassSplitter(
      LoopModel model,
      Collection<Expr> computed,
      Collection<Expr> kept,
      Map<Expr, Expr> accumulators) {
    this.model = model;
    this.accumulators = accumulators;
    List<Expr> roots = new ArrayList<>(accumulators.keySet());
    roots.addAll(computed);
    for (Expr node : Graphs.nodes(roots)) {
      if (!node.operands().isEmpty() && !model.isInvariant(node)) {
        for (Expr operand : node.operands()) {
          if (!model.isInvariant(operand) && !accumulators.containsValue(operand)) {
            lastUse.put(operand, operations.size());
          }
        }
        operations.add(node);
      }
    }
    for (Expr value : kept) {
      lastUse.put(value, Integer.MAX_VALUE);
    }
  }

  /** Returns whether some pass, or what follows them, needs the value. */
  boolean needs(Expr value) {
    return lastUse.containsKey(value);
  }

  /**
   * Returns whether all the operations fit one pass over the loop's own arrays, with so many
   * accesses.
   */
  boolean fitsOnePass(int accesses) {
    return fits(operations, accesses, accumulators.size() == 1);
  }

  /** Returns whether C2 would unroll such a pass, whatever it makes of the reductions. */
  boolean isUnrolled(int accesses) {
    return Unrolling.fits(operations, accesses);
  }

  /**
   * C2 often fails to vectorise a reduction of {@code int}s in a loop that also holds wider
   * numbers, and one whose term has another use, as in {@code sum += x; squares += x * x}.
   */
  private boolean fits(List<Expr> part, int accesses, boolean mayShareTerm) {
    int reductions = 0;
    boolean reducesInts = false;
    boolean isWide = false;
    boolean sharesTerm = false;
    for (Expr operation : part) {
      isWide |= operation.type().bits() == Long.SIZE;
      if (accumulators.containsKey(operation)) {
        reductions++;
        reducesInts |= operation.type() == NumberType.INT;
        for (Expr other : part) {
          sharesTerm |=
              !other.equals(operation)
                  && !Collections.disjoint(other.operands(), operation.operands());
        }
      }
    }
    return reductions <= Jit.REDUCTIONS_IN_LOOP
        && !(reducesInts && isWide)
        && (mayShareTerm || !sharesTerm)
        && Unrolling.fits(part, accesses);
  }

  /** Returns the buffer that holds a value, which takes a free one the first time. */
  ArrayRef holder(Expr value) {
    ElementType type = value.type() == NumberType.INT ? ElementType.INT : ElementType.LONG;
    for (int number = 1; !holders.containsKey(value); number++) {
      Strips.Buffer buffer = buffer(type, number);
      boolean free = true;
      for (Strips.Buffer taken : holders.values()) {
        free &= taken.array() != buffer.array();
      }
      if (free) {
        holders.put(value, buffer);
      }
    }
    return requireNonNull(holders.get(value)).array();
  }

  private Strips.Buffer buffer(ElementType type, int number) {
    for (Strips.Buffer buffer : buffers) {
      if (buffer.type() == type && buffer.number() == number) {
        return buffer;
      }
    }
    buffers.add(new Strips.Buffer(new ArrayRef(type.name() + number, null, null), type, number));
    return buffers.get(buffers.size() - 1);
  }

  /** Returns an access to the element of a value's buffer. */
  Access element(Expr value, Expr content) {
    return new Access(
        holder(value),
        value.type() == NumberType.INT ? ElementType.INT : ElementType.LONG,
        Strips.INDEX,
        content);
  }

  /** Returns the passes. Every load that they need must have its buffer by now. */
  List<Pass> split() {
    List<Pass> passes = new ArrayList<>();
    for (int start = 0; start < operations.size(); ) {
      int end = end(start);
      passes.add(pass(start, end));
      start = end;
    }
    return passes;
  }

  /** Prefers, among the longer passes that fit, one that leaves few values for later. */
  private int end(int start) {
    int best = start + 1;

    double bestScore = Double.MAX_VALUE;
    for (int end = start + 1;
        end <= operations.size() && (end == start + 1 || nodes(start, end) <= Jit.LARGE_LOOP_NODES);
        end++) {

      List<Expr> outputs = outputs(start, end);
      int accesses = inputs(start, end).size() + outputs.size();
      boolean fits = fits(operations.subList(start, end), accesses, false);
      for (Expr output : outputs) {
        fits &= output.type().isInteger();
      }
      double score = end == operations.size() ? 0 : (double) accesses / nodes(start, end);
      if (fits && score <= bestScore) {
        best = end;
        bestScore = score;
      }
    }
    return best;
  }

  private int nodes(int start, int end) {
    return Unrolling.nodes(operations.subList(start, end), 0);
  }

  private Set<Expr> inputs(int start, int end) {
    Set<Expr> inputs = new LinkedHashSet<>();
    for (Expr operation : operations.subList(start, end)) {
      inputs.addAll(operation.operands());
    }
    inputs.retainAll(lastUse.keySet());
    inputs.removeAll(new HashSet<>(operations.subList(start, end)));
    return inputs;
  }

  private List<Expr> outputs(int start, int end) {
    List<Expr> outputs = new ArrayList<>();
    for (Expr operation : operations.subList(start, end)) {
      if (lastUse.getOrDefault(operation, -1) >= end) {
        outputs.add(operation);
      }
    }
    return outputs;
  }

  private Pass pass(int start, int end) {
    Pass pass =
        new Pass(
            new ArrayList<>(),
            List.of(),
            List.of(),
            List.of(),
            new ArrayList<>(),
            new ArrayList<>());
    Substitution loaded = new Substitution(Map.of());
    Set<Expr> inputs = inputs(start, end);
    for (Expr input : inputs) {
      Expr content = Expr.input("loaded" + pass.loads().size(), input.type());
      if (model.slots().containsKey(input)) {
        pass.loads()
            .add(
                new Access(
                    buffer(ElementType.INT, 0).array(), ElementType.INT, Strips.INDEX, content));
        loaded.put(
            input, content.times(Expr.ofInt(requireNonNull(model.stride(input)))).plus(input));
      } else {
        pass.loads().add(element(input, content));
        loaded.put(input, content);
      }
    }
    // A pass loads before it stores, so a buffer that it has read for the last time can take a
    // result.
    for (Expr input : inputs) {
      if (requireNonNull(lastUse.get(input)) < end) {
        holders.remove(input);
      }
    }
    for (Expr output : outputs(start, end)) {
      pass.stores().add(element(output, loaded.apply(output)));
    }
    for (Expr operation : operations.subList(start, end)) {
      Expr accumulator = accumulators.get(operation);
      if (accumulator != null) {
        pass.assignments().add(new Assignment(accumulator, loaded.apply(operation)));
      }
    }
    return pass;
  }
}
