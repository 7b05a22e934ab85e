package io.magicdiv.core.emission;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.analysis.Block;
import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.analysis.MethodFacts;
import io.magicdiv.core.analysis.Site;
import io.magicdiv.core.analysis.SiteFacts;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.planning.Hoist;
import io.magicdiv.core.planning.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Applies a method's plans. New locals go above the old ones, whose numbers exception messages
 * quote: first each loop's hoisted values, outermost lowest, then pairs' results, then scratch.
 */
public final class MethodEmitter {
  /** The classes that emitted code may call or catch. */
  public static final List<String> JDK_CLASSES =
      List.of(
          "java/lang/Math",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Float",
          "java/lang/Double",
          "java/lang/System",
          "java/lang/Runtime",
          "java/lang/Runtime$Version",
          "java/lang/Throwable",
          "java/lang/LinkageError",
          "java/lang/OutOfMemoryError",
          "java/lang/AssertionError",
          "java/lang/StringBuilder");

  private final ClassNode owner;
  private final MethodNode method;
  private final MethodFacts facts;
  private final Map<SiteFacts, Plan> plans;
  private final Map<AbstractInsnNode, AbstractInsnNode> lastResorts = new HashMap<>();
  private final int originalLocals;
  private final int originalStack;
  private final Map<Hoist, Map<Expr, Integer>> hoisted = new LinkedHashMap<>();

  public MethodEmitter(
      ClassNode owner, MethodNode method, MethodFacts facts, Map<SiteFacts, Plan> plans) {
    this.owner = owner;
    this.method = method;
    this.facts = facts;
    this.plans = plans;
    this.originalLocals = method.maxLocals;
    this.originalStack = method.maxStack;
  }

  /**
   * Edits the method in place; if {@code checked}, each site also checks its own result. Returns
   * the copies of divisions that run if no arm does, each with its original.
   */
  public Map<AbstractInsnNode, AbstractInsnNode> emit(List<Site> sites, boolean checked) {
    Set<AbstractInsnNode> wanted = new HashSet<>();
    for (SiteFacts site : plans.keySet()) {
      wanted.add(site.instruction());
    }
    for (Loop loop : facts.loops()) {
      wanted.add(loop.header().first());
      allocate(loop);
    }
    Frames frames = new Frames(owner, method, wanted);
    declareInExistingFrames();
    for (Loop loop : facts.loops()) {
      prepare(loop, frames);
    }
    replaceSites(sites, frames, checked);
    frames.tidy();
    return lastResorts;
  }

  private void allocate(Loop loop) {
    Map<Hoist, List<Expr>> roots = new LinkedHashMap<>();
    for (Plan plan : plans.values()) {
      Hoist hoist = plan.hoist();
      if (hoist != null && hoist.loop() == loop) {
        List<Expr> all = new ArrayList<>(roots.getOrDefault(hoist, List.of()));
        all.addAll(plan.roots());
        roots.put(hoist, all);
      }
    }
    for (Map.Entry<Hoist, List<Expr>> entry : roots.entrySet()) {
      int slot = firstAbove(hoistedAround(loop.header(), null));
      Map<Expr, Integer> values = new LinkedHashMap<>();
      for (Expr value : entry.getKey().valuesIn(entry.getValue())) {
        values.put(value, slot);
        slot += value.type().slots();
      }
      hoisted.put(entry.getKey(), values);
    }
  }

  /** Returns the values of the loops that hold the block, other than {@code except}. */
  private Map<Expr, Integer> hoistedAround(Block block, @Nullable Loop except) {
    Map<Expr, Integer> values = new HashMap<>();
    for (Map.Entry<Hoist, Map<Expr, Integer>> entry : hoisted.entrySet()) {
      Loop loop = entry.getKey().loop();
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
    for (Hoist hoist : hoisted.keySet()) {
      blocks.addAll(hoist.loop().blocks());
    }
    for (Block block : blocks) {
      FrameNode frame = block.frame();
      if (frame != null) {
        frame.local = FrameState.of(frame).with(hoistedAround(block, null)).toNode().local;
      }
    }
  }

  private void prepare(Loop loop, Frames frames) {
    List<Hoist> hoists = new ArrayList<>();
    for (Hoist hoist : hoisted.keySet()) {
      if (hoist.loop() == loop) {
        hoists.add(hoist);
      }
    }
    if (hoists.isEmpty()) {
      return;
    }
    Block header = loop.header();
    Map<Expr, Integer> inLoop = hoistedAround(header, null);
    FrameState outside = frames.before(header.first()).with(hoistedAround(header, loop));
    FrameState inside = outside.with(inLoop);
    Assembler out = new Assembler(method, originalStack);
    for (Hoist hoist : hoists) {
      new HoistEmitter(hoist, requireNonNull(hoisted.get(hoist))).fallback(out);
    }
    for (Hoist hoist : hoists) {
      SetUp setUp = new SetUp(method, out, hoist.early(), inside, firstAbove(inLoop));
      new HoistEmitter(hoist, requireNonNull(hoisted.get(hoist))).emit(setUp);
      for (Plan plan : plans.values()) {
        if (plan.hoist() == hoist && plan.batch() != null) {
          new BatchEmitter(setUp, plan.batch()).emit();
        }
      }
      setUp.finish();
    }
    LoopEntry.insert(method, loop, out, outside, inside);
  }

  private void replaceSites(List<Site> sites, Frames frames, boolean checked) {
    Map<SiteFacts, Expr> awaited = new HashMap<>();
    Map<Expr, Integer> waiting = new HashMap<>();
    for (Site located : sites) {
      SiteFacts site = facts.of(located);
      Plan plan = plans.get(site);
      Expr result = awaited.get(site);
      if (site == null || (plan == null ? result == null : plan.arms().isEmpty())) {
        continue;
      }
      Assembler out = new Assembler(method, originalStack);
      if (plan == null) {
        SiteEmitter.follow(out, site.operation(), requireNonNull(waiting.remove(result)));
      } else {
        Map<Expr, Integer> live = hoistedAround(site.block(), null);
        live.putAll(waiting);
        FrameState before = frames.before(site.instruction()).with(live);
        int partnerSlot = firstAbove(live);
        if (site.partner() != null) {
          Expr partnerResult =
              Expr.input("pair" + located.index(), site.partner().operation().resultType());
          awaited.put(site.partner(), partnerResult);
          waiting.put(partnerResult, partnerSlot);
        }
        int firstFree = Math.max(partnerSlot, firstAbove(waiting));
        lastResorts.putAll(
            new SiteEmitter(out, site, live, partnerSlot, firstFree, checked ? name(located) : null)
                .emit(plan, before));
      }
      method.instructions.insertBefore(site.instruction(), out.code);
      method.instructions.remove(site.instruction());
    }
  }

  private String name(Site site) {
    String place = owner.name.replace('/', '.') + "." + method.name;
    return site.line() > 0 ? place + ":" + site.line() : place;
  }
}
