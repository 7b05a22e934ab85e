package io.magicdiv.core.analysis;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.classfile.MalformedClassException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** The analysis of one method. What concerns a single loop is worked out on first use. */
public final class MethodFacts {
  /** How many earlier divisions of a block are tried as a site's partner. */
  private static final int PAIRING_WINDOW = 8;

  final Owner owner;
  final Budget budget;
  private final MethodNode method;
  private final ControlFlow flow;
  private final Map<AbstractInsnNode, SiteFacts> sites = new HashMap<>();
  private final Map<Loop, LoopBody> bodies = new HashMap<>();
  private final Map<Loop, EarlyValues> earlyValues = new HashMap<>();
  private @Nullable Liveness liveness;

  /**
   * Analyses a method that was read with expanded frames. This, and any later question, may end in
   * a {@link Budget.ExhaustedException}.
   */
  public MethodFacts(Owner owner, MethodNode method, Budget budget)
      throws UnsupportedFlowException, MalformedClassException {
    this.owner = owner;
    this.method = method;
    this.budget = budget;
    budget.startMethod();
    try {
      flow = new ControlFlow(method, budget);
      ValueFlow.fill(method, new Barriers(owner, owner.isInitialisedFor(method)), flow, budget);

    } catch (AnalyzerException | IndexOutOfBoundsException | IllegalArgumentException e) {
      throw new MalformedClassException("invalid code in " + method.name + ": " + e.getMessage());
    }
    for (Block block : flow.blocks) {
      List<SiteFacts> unpaired = new ArrayList<>();
      for (Value value : block.values) {
        if (value.kind == Value.Kind.DIVISION) {
          SiteFacts site = new SiteFacts(this, value);
          sites.put(requireNonNull(value.instruction), site);
          pair(site, unpaired);
        }
      }
    }
  }

  private static void pair(SiteFacts site, List<SiteFacts> unpaired) {
    if (unpaired.size() > PAIRING_WINDOW) {
      unpaired.remove(0);
    }
    for (SiteFacts earlier : unpaired) {
      if (earlier.pairWith(site)) {
        unpaired.remove(earlier);
        return;
      }
    }
    unpaired.add(site);
  }

  /** Returns what is known of a division, or null if it is unreachable. */
  public @Nullable SiteFacts of(Site site) {
    return sites.get(site.instruction());
  }

  /** Returns the loops, each before those inside it. */
  public List<Loop> loops() {
    return flow.loops;
  }

  public LoopBody body(Loop loop) {
    LoopBody body = bodies.get(loop);
    if (body == null) {
      body = new LoopBody(owner, loop, budget);
      bodies.put(loop, body);
    }
    return body;
  }

  /** Returns the values that can be had in front of the loop. */
  public EarlyValues before(Loop loop) {
    EarlyValues early = earlyValues.get(loop);
    if (early == null) {
      early =
          new EarlyValues(
              body(loop), (method.access & Opcodes.ACC_STATIC) != 0, isInitialisedBefore(loop));
      earlyValues.put(loop, early);
    }
    return early;
  }

  /** Returns whether every way into the loop has already waited for the class's initialiser. */
  private boolean isInitialisedBefore(Loop loop) {
    boolean waited = owner.isInitialisedFor(method);
    for (Block block = loop.header.dominator; block != null && !waited; block = block.dominator) {
      budget.spend(1 + block.instructions.size());
      for (AbstractInsnNode instruction : block.instructions) {
        waited |=
            block.handlers.isEmpty()
                && instruction instanceof FieldInsnNode field
                && Owner.isStatic(field)
                && owner.declares(field);
      }
    }
    return waited;
  }

  /**
   * Returns the locals that a trip may write, and that a later trip or a handler may read before it
   * writes them. Trips can be left out only if these get the values that the trips would have left.
   * The others are set again by the next whole trip that writes them.
   */
  public BitSet carriedLocals(Loop loop) {
    if (liveness == null) {
      liveness = new Liveness(flow.blocks, budget);
    }
    List<Block> inside = new ArrayList<>();
    BitSet carried = new BitSet();
    budget.spend(flow.blocks.size());
    for (Block block : flow.blocks) {
      if (loop.contains(block)) {
        inside.add(block);
        carried.or(liveness.atStartOfAny(block.handlers));
      }
    }
    carried.or(new Liveness(inside, budget).atStartOfAny(List.of(loop.header)));
    carried.and(loop.writtenSlots);
    return carried;
  }

  List<Block> blocks() {
    return flow.blocks;
  }

  public Budget budget() {
    return budget;
  }

  /** Returns whether only a counter's reaching its bound, or an exception, ends the loop. */
  public boolean isCounted(Loop loop) {
    return body(loop).counter() != null;
  }

  /**
   * Returns the trips of {@code loop} as seen in front of {@code from}: itself or one around it.
   */
  public @Nullable Trips trips(Loop loop, Loop from) {
    Counter counter = body(loop).counter();
    return counter == null ? null : Trips.of(counter, loop, before(from));
  }

  /** Returns whether the method can return without having entered the loop. */
  public boolean canBypass(Loop loop) {
    for (Block block : flow.blocks) {
      boolean returns =
          block.lastOpcode() >= Opcodes.IRETURN && block.lastOpcode() <= Opcodes.RETURN;
      if (returns && !loop.header.dominates(block)) {
        return true;
      }
    }
    return false;
  }

  public boolean callsItself() {
    budget.spend(method.instructions.size() / 4);
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call
          && call.owner.equals(owner.name())
          && call.name.equals(method.name)
          && call.desc.equals(method.desc)) {
        return true;
      }
    }
    return false;
  }
}
