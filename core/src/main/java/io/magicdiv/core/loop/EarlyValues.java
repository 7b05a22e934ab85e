package io.magicdiv.core.loop;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.ssa.Block;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.ssa.SsaMethod;
import io.magicdiv.core.ssa.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Rebuilds values of a loop as guesses that can be computed in front of it, unseen: they throw
 * nothing, neither initialise a class nor wait for one, and run none of the user's code.
 */
public final class EarlyValues {
  /** A larger expression would cost more bytecode than a guess is worth. */
  private static final int MAX_DEPTH = 6;

  private final LoopGuesses body;
  private final SsaMethod method;
  private final boolean initialised;
  private final Map<Expr, EarlyRead> reads = new HashMap<>();

  EarlyValues(SsaMethod method, LoopGuesses body) {
    this.method = method;
    this.body = body;
    this.initialised = method.isInitialisedBefore(body.loop);
  }

  public Loop loop() {
    return body.loop;
  }

  /** Returns how to fetch an input of the expressions made here, or null for any other node. */
  public @Nullable EarlyRead read(Expr input) {
    return reads.get(input);
  }

  /** Returns a value that the loop leaves alone, or null if it cannot be had early. */
  @Nullable Expr invariant(Value value) {
    return body.isInvariant(value) ? express(value, null, MAX_DEPTH) : null;
  }

  /** Returns what a value is on the first trip of this loop or one inside it, or null. */
  @Nullable Expr initial(Value value, Loop counted) {
    return express(value, counted, MAX_DEPTH);
  }

  private @Nullable Expr express(Value copy, @Nullable Loop counted, int depth) {
    body.budget.spend(4);
    Value source = copy.source();
    if (source.kind() == Value.Kind.CONSTANT) {
      return Expr.constant(source.type(), source.constant());
    }
    EarlyRead read = chain(copy, depth);
    if (read != null) {
      return input(read, source.type());
    }
    if (depth == 0 || !body.loop.contains(source.block())) {
      return null;
    }
    if (counted != null && source.isMergeAt(counted)) {
      return onEntry(source, counted, depth);
    }
    Operator operator = isPlainQuotient(source) ? Operator.DIVIDE : source.operator();
    if (source.kind() != Value.Kind.ARITHMETIC && operator != Operator.DIVIDE) {
      return null;
    }
    List<Expr> operands = new ArrayList<>();
    for (Value operand : source.operands()) {
      Expr early = express(operand, counted, depth - 1);
      if (early == null) {
        return null;
      }
      operands.add(early);
    }
    return Expr.apply(operator, source.type(), operands);
  }

  private static boolean isPlainQuotient(Value value) {
    return (value.opcode() == Opcodes.IDIV || value.opcode() == Opcodes.LDIV)
        && value.operand(1).kind() == Value.Kind.CONSTANT
        && value.operand(1).constant() != 0;
  }

  private @Nullable Expr onEntry(Value merge, Loop counted, int depth) {
    List<Value> entering = new ArrayList<>();
    for (int index = 0; index < merge.operands().size(); index++) {
      if (!counted.contains(merge.block().predecessors().get(index))) {
        entering.add(merge.operands().get(index));
      }
    }
    boolean single = entering.size() == 1;
    if (counted == body.loop
        && !(single && entering.get(0).source().kind() == Value.Kind.CONSTANT)) {
      return input(new EarlyRead(merge.slot(), false, List.of(), false), merge.type());
    }
    return single ? express(entering.get(0), null, depth - 1) : null;
  }

  private Expr input(EarlyRead read, NumberType type) {
    Expr input = Expr.input(read.path(), type);
    reads.putIfAbsent(input, read);
    return input;
  }

  /**
   * A chain starts at the very local that the loop loads. The loop does not write it, so it passes
   * the verifier in front of the loop as it does inside.
   */
  private @Nullable EarlyRead chain(Value copy, int depth) {
    Value value = copy;
    while (value.kind() == Value.Kind.LOAD && body.loop.contains(value.block())) {
      body.budget.spend(1);
      if (!body.loop.writes(value.slot())) {
        return new EarlyRead(value.slot(), method.isThis(value), List.of(), false);
      }
      value = value.operands().get(0);
    }
    boolean isField = value.kind() == Value.Kind.FIELD;
    if (depth == 0
        || !isField && value.kind() != Value.Kind.LENGTH
        || !body.loop.contains(value.block())
        || !body.isInvariant(value)) {
      return null;
    }
    AbstractInsnNode step = requireNonNull(value.instruction());
    boolean foreign = isField && !body.owner.declares(value.field());
    if (value.operands().isEmpty()) {
      return foreign || !initialised ? null : new EarlyRead(-1, false, List.of(step), false);
    }
    // Linking asks the class loader, so only link early what the first trip would link anyway.
    EarlyRead start =
        foreign && !isUnconditional(value.block())
            ? null
            : chain(value.operands().get(0), depth - 1);
    if (start == null) {
      return null;
    }
    List<AbstractInsnNode> steps = new ArrayList<>(start.steps());
    steps.add(step);
    return new EarlyRead(start.slot(), start.neverNull(), steps, start.mayFailToLink() || foreign);
  }

  private boolean isUnconditional(Block block) {
    Block needed = block;
    for (Loop loop = block.loop();
        loop != null && loop != body.loop.parent();
        loop = loop.parent()) {
      body.budget.spend(loop.latches().size());
      if (!loop.alwaysRuns(needed)) {
        return false;
      }
      needed = loop.header();
    }
    return true;
  }
}
