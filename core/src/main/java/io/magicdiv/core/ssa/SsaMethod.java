package io.magicdiv.core.ssa;

import io.magicdiv.core.scan.MalformedClassException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * A method as blocks of values. Building it, and any later question, may end in a {@link
 * Budget.ExhaustedException}.
 */
public final class SsaMethod {
  private final EnclosingClass owner;
  private final MethodNode method;
  private final Budget budget;
  private final ControlFlow flow;
  private @Nullable Liveness liveness;

  public SsaMethod(EnclosingClass owner, MethodNode method, Budget budget)
      throws UnsupportedFlowException, MalformedClassException {
    this.owner = owner;
    this.method = method;
    this.budget = budget;
    try {
      flow = new ControlFlow(method, budget);
      ValueFlow.fill(method, new Barriers(owner, owner.isInitialisedFor(method)), flow, budget);
    } catch (AnalyzerException | IndexOutOfBoundsException | IllegalArgumentException e) {
      throw new MalformedClassException("invalid code in " + method.name + ": " + e.getMessage());
    }
  }

  public EnclosingClass owner() {
    return owner;
  }

  public MethodNode node() {
    return method;
  }

  public Budget budget() {
    return budget;
  }

  /** Returns the reachable blocks, each after those that dominate it. */
  public List<Block> blocks() {
    return flow.blocks;
  }

  /** Returns the loops, each before those inside it. */
  public List<Loop> loops() {
    return flow.loops;
  }

  /** Returns a loop's blocks in the same order. */
  public List<Block> blocksOf(Loop loop) {
    budget.spend(flow.blocks.size());
    List<Block> inside = new ArrayList<>(flow.blocks);
    inside.retainAll(loop.blocks);
    return inside;
  }

  public boolean isThis(Value value) {
    return (method.access & Opcodes.ACC_STATIC) == 0
        && value.source().kind == Value.Kind.PARAMETER
        && value.source().slot == 0;
  }

  /** Returns whether every way into the loop has already waited for the class's initialiser. */
  public boolean isInitialisedBefore(Loop loop) {
    boolean waited = owner.isInitialisedFor(method);
    for (Block block = loop.header.dominator; block != null && !waited; block = block.dominator) {
      budget.spend(1 + block.instructions.size());
      for (AbstractInsnNode instruction : block.instructions) {
        waited |=
            block.handlers.isEmpty()
                && instruction instanceof FieldInsnNode field
                && EnclosingClass.isStatic(field)
                && owner.declares(field);
      }
    }
    return waited;
  }

  /**
   * Returns the locals that must get the values that a loop's trips would have left, if trips are
   * run elsewhere and one whole trip of the loop itself follows. They are those that a trip or a
   * handler may read before it writes them, and those that only some trips write and later code
   * reads.
   */
  public BitSet carriedLocals(Loop loop) {
    if (liveness == null) {
      liveness = new Liveness(flow.blocks, budget);
    }
    List<Block> inside = blocksOf(loop);
    BitSet carried = liveness.atStartOfAny(List.of(loop.header));
    for (Block block : inside) {
      budget.spend(loop.latches.size());
      if (loop.alwaysRuns(block)) {
        carried.andNot(block.writtenSlots);
      }
    }
    for (Block block : inside) {
      carried.or(liveness.atStartOfAny(block.handlers));
    }
    carried.or(new Liveness(inside, budget).atStartOfAny(List.of(loop.header)));
    carried.and(loop.writtenSlots);
    // The verifier need not know the type of any other.
    carried.and(liveness.atStartOfAny(List.of(loop.header)));
    return carried;
  }
}
