package io.magicdiv.core.lower;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.kernel.Kernel;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.ssa.Block;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.ssa.SsaMethod;
import io.magicdiv.core.strategy.Hoist;
import io.magicdiv.core.strategy.KernelPlan;
import io.magicdiv.core.strategy.Plan;
import io.magicdiv.core.strategy.SitePlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Applies a method's plans. New locals go above the old ones, whose numbers exception messages
 * quote: first each loop's hoisted values, outermost lowest, then pairs' results, then scratch.
 */
public final class MethodEmitter {
  private final MethodNode method;
  private final List<Loop> loops;
  private final Map<AbstractInsnNode, SitePlan> sitePlans = new HashMap<>();
  private final List<Plan> plans;
  private final boolean checked;
  private final int originalLocals;
  private final int originalStack;
  private final Map<Expr, Hoist> hoists = new LinkedHashMap<>();

  /** The local of each hoisted value, by its hoist's guess. */
  private final Map<Expr, Map<Expr, Integer>> hoisted = new LinkedHashMap<>();

  private final Map<AbstractInsnNode, AbstractInsnNode> lastResorts = new HashMap<>();

  /** Creates an emitter; if {@code checked}, each site also checks its own result. */
  private MethodEmitter(SsaMethod ssa, MethodNode method, List<Plan> plans, boolean checked) {
    this.method = method;
    this.loops = ssa.loops();
    this.plans = plans;
    this.checked = checked;
    this.originalLocals = method.maxLocals;
    this.originalStack = method.maxStack;
    for (Plan plan : plans) {
      if (plan instanceof SitePlan site) {
        sitePlans.put(site.site().instruction(), site);
      }
    }
    for (Loop loop : loops) {
      allocate(loop);
    }
  }

  /**
   * Edits the method in place. Returns the copies of divisions that run if no arm does, each with
   * its original.
   */
  public static Map<AbstractInsnNode, AbstractInsnNode> apply(
      ClassNode owner, SsaMethod ssa, List<Plan> plans, boolean checked)
      throws MalformedClassException {
    MethodEmitter emitter = new MethodEmitter(ssa, ssa.node(), plans, checked);
    Set<AbstractInsnNode> wanted = new HashSet<>(emitter.sitePlans.keySet());
    for (Loop loop : ssa.loops()) {
      wanted.add(loop.header().first());
    }
    Frames frames = new Frames(owner, ssa.node(), wanted);
    emitter.declareInExistingFrames();
    Map<AbstractInsnNode, InsnList> replacements = emitter.sites(ssa.node().instructions, frames);
    for (Loop loop : ssa.loops()) {
      FrameState outside =
          frames.before(loop.header().first()).with(emitter.hoistedAround(loop.header(), loop));
      FrameState inside = outside.with(emitter.hoistedAround(loop.header(), null));
      Assembler preheader = emitter.preheader(loop, inside);
      if (preheader.code.size() > 0) {
        LoopEntry.insert(ssa.node(), loop, preheader, outside, inside);
      }
    }
    for (Map.Entry<AbstractInsnNode, InsnList> site : replacements.entrySet()) {
      ssa.node().instructions.insertBefore(site.getKey(), site.getValue());
      ssa.node().instructions.remove(site.getKey());
    }
    frames.tidy();
    return emitter.lastResorts;
  }

  /** Returns what applying the plans would add to the method, which stays as it is. */
  public static Footprint measure(SsaMethod ssa, List<Plan> plans, boolean checked) {
    MethodNode scratch = new MethodNode();
    scratch.tryCatchBlocks = new ArrayList<>();
    scratch.maxLocals = ssa.node().maxLocals;
    MethodEmitter emitter = new MethodEmitter(ssa, scratch, plans, checked);
    for (InsnList site : emitter.sites(ssa.node().instructions, null).values()) {
      scratch.instructions.add(site);
    }
    for (Loop loop : ssa.loops()) {
      InsnList preheader = emitter.preheader(loop, FrameState.IGNORED).code;
      if (preheader.size() > 0) {
        preheader.add(new JumpInsnNode(Opcodes.GOTO, new LabelNode()));
      }
      scratch.instructions.add(preheader);
    }
    ssa.budget().spend(ssa.node().instructions.size() / 4 + 4 * scratch.instructions.size());
    return Footprint.of(scratch, scratch.maxLocals - ssa.node().maxLocals);
  }

  private void allocate(Loop loop) {
    Map<Expr, List<Expr>> roots = new LinkedHashMap<>();
    for (Plan plan : plans) {
      if (plan instanceof SitePlan site && site.hoist() != null && site.hoist().loop() == loop) {
        Expr guess = site.hoist().guess();
        hoists.putIfAbsent(guess, site.hoist());
        roots.putIfAbsent(guess, new ArrayList<>());
        requireNonNull(roots.get(guess)).addAll(site.roots());
      }
    }
    for (Map.Entry<Expr, List<Expr>> entry : roots.entrySet()) {
      int slot = firstAbove(hoistedAround(loop.header(), null));
      Map<Expr, Integer> values = new LinkedHashMap<>();
      for (Expr value : requireNonNull(hoists.get(entry.getKey())).valuesIn(entry.getValue())) {
        values.put(value, slot);
        slot += value.type().slots();
      }
      hoisted.put(entry.getKey(), values);
    }
  }

  /** Returns the values of the loops that hold the block, other than {@code except}. */
  private Map<Expr, Integer> hoistedAround(Block block, @Nullable Loop except) {
    Map<Expr, Integer> values = new HashMap<>();
    for (Map.Entry<Expr, Map<Expr, Integer>> entry : hoisted.entrySet()) {
      Loop loop = requireNonNull(hoists.get(entry.getKey())).loop();
      if (loop != except && loop.contains(block)) {
        values.putAll(entry.getValue());
      }
    }
    return values;
  }

  private int firstAbove(Map<Expr, Integer> locals) {
    int free = originalLocals;
    for (Map.Entry<Expr, Integer> local : locals.entrySet()) {
      free = Math.max(free, local.getValue() + local.getKey().type().slots());
    }
    return free;
  }

  private void declareInExistingFrames() {
    Set<Block> blocks = new HashSet<>();
    for (Hoist hoist : hoists.values()) {
      blocks.addAll(hoist.loop().blocks());
    }
    for (Block block : blocks) {
      FrameNode frame = block.frame();
      if (frame != null) {
        frame.local = FrameState.of(frame).with(hoistedAround(block, null)).toNode().local;
      }
    }
  }

  /** Returns the code that runs on each entry of the loop, and ends in the state {@code inside}. */
  private Assembler preheader(Loop loop, FrameState inside) {
    Assembler out = new Assembler(method, originalStack);
    List<HoistEmitter> emitters = new ArrayList<>();
    for (Map.Entry<Expr, Hoist> hoist : hoists.entrySet()) {
      if (hoist.getValue().loop() == loop) {
        emitters.add(
            new HoistEmitter(hoist.getValue(), requireNonNull(hoisted.get(hoist.getKey()))));
      }
    }
    int firstFree = firstAbove(hoistedAround(loop.header(), null));
    for (HoistEmitter emitter : emitters) {
      emitter.fallback(out);
    }
    for (HoistEmitter emitter : emitters) {
      emitter.emit(method, out, inside, firstFree);
    }
    for (Plan plan : plans) {
      if (plan instanceof KernelPlan planned && planned.kernel().model().loop() == loop) {
        Kernel kernel = planned.kernel();
        KernelInputs inputs = new KernelInputs(method, out, inside, firstFree, kernel, null);
        KernelEmitter emitter = new KernelEmitter(kernel, inputs, null);
        emitter.prepare();
        emitter.run(inputs.done);
        inputs.finish();
      }
    }
    return out;
  }

  /**
   * Returns the code for each division that is replaced; without {@code frames}, only to be
   * measured.
   */
  private Map<AbstractInsnNode, InsnList> sites(InsnList instructions, @Nullable Frames frames) {
    Map<AbstractInsnNode, InsnList> replacements = new LinkedHashMap<>();
    Map<AbstractInsnNode, Expr> awaited = new HashMap<>();
    Map<Expr, Integer> waiting = new HashMap<>();
    for (AbstractInsnNode instruction : instructions) {
      SitePlan plan = sitePlans.get(instruction);
      Expr result = awaited.get(instruction);
      if (plan == null && result == null) {
        continue;
      }
      Assembler out = new Assembler(method, originalStack);
      replacements.put(instruction, out.code);
      if (plan == null) {
        SiteEmitter.follow(
            out,
            requireNonNull(DivisionKind.of(instruction)),
            requireNonNull(waiting.remove(result)));
        continue;
      }
      SiteFacts site = plan.site();
      Map<Expr, Integer> live = hoistedAround(site.block(), null);
      live.putAll(waiting);
      FrameState before =
          frames == null ? FrameState.IGNORED : frames.before(instruction).with(live);
      int partnerSlot = firstAbove(live);
      if (site.partner() != null) {
        Expr partnerResult =
            Expr.input("pair" + replacements.size(), site.partner().operation().resultType());
        awaited.put(site.partner().instruction(), partnerResult);
        waiting.put(partnerResult, partnerSlot);
      }
      lastResorts.putAll(
          new SiteEmitter(
                  out, site, live, partnerSlot, Math.max(partnerSlot, firstAbove(waiting)), checked)
              .emit(plan, before));
    }
    return replacements;
  }
}
