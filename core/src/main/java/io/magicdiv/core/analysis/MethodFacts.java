package io.magicdiv.core.analysis;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.classfile.MalformedClassException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** The analysis of one method. What concerns a single loop is worked out on first use. */
public final class MethodFacts {
  final Owner owner;
  private final MethodNode method;
  private final ControlFlow flow;
  private final Map<AbstractInsnNode, SiteFacts> sites = new HashMap<>();
  private final Map<Loop, LoopBody> bodies = new HashMap<>();
  private final Map<Loop, EarlyValues> earlyValues = new HashMap<>();

  /** Analyses a method that was read with expanded frames. */
  public MethodFacts(Owner owner, MethodNode method)
      throws UnsupportedFlowException, MalformedClassException {
    this.owner = owner;
    this.method = method;
    try {
      flow = new ControlFlow(method);
      ValueFlow.fill(method, flow);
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
      body = new LoopBody(owner, loop);
      bodies.put(loop, body);
    }
    return body;
  }

  /** Returns the values that can be had in front of the loop. */
  public EarlyValues before(Loop loop) {
    EarlyValues early = earlyValues.get(loop);
    if (early == null) {
      early = new EarlyValues(body(loop), (method.access & Opcodes.ACC_STATIC) != 0);
      earlyValues.put(loop, early);
    }
    return early;
  }

  /** Returns whether only a counter's reaching its bound, or an exception, ends the loop. */
  public boolean isCounted(Loop loop) {
    return Counter.of(body(loop)) != null;
  }

  /**
   * Returns the trips of {@code loop} as seen in front of {@code from}: itself or one around it.
   */
  public @Nullable Trips trips(Loop loop, Loop from) {
    Counter counter = Counter.of(body(loop));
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
