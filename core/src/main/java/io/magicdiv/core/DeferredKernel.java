package io.magicdiv.core;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.MethodFacts;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.lower.ClassEditor;
import io.magicdiv.core.lower.KernelArguments;
import io.magicdiv.core.lower.KernelClass;
import io.magicdiv.core.scan.LoopOutline;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.ssa.Budget;
import io.magicdiv.core.ssa.CallGraph;
import io.magicdiv.core.ssa.EnclosingClass;
import io.magicdiv.core.ssa.Site;
import io.magicdiv.core.ssa.SsaMethod;
import io.magicdiv.core.ssa.UnsupportedFlowException;
import io.magicdiv.core.strategy.Kernel;
import io.magicdiv.core.strategy.KernelStrategy;
import io.magicdiv.core.strategy.Placement;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.strategy.Proposal;
import io.magicdiv.core.strategy.Reason;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * An outlined loop, with all that it takes to analyse it and to write its kernel once it has run
 * long.
 */
public final class DeferredKernel {
  private final byte[] classFile;
  private final int method;
  private final LoopOutline outline;
  private final Settings settings;
  private final String hook;
  private final boolean hasLiveSites;
  private final List<Integer> liveSites = new ArrayList<>();

  /**
   * A subclass of the hook, with the plan for each division of the loop in code order; or why there
   * is none.
   */
  public static final class Result {
    public final byte @Nullable [] classFile;
    public final List<@Nullable PlanSummary> plans;
    public final boolean needsWorkspace;
    public final int minTrips;

    /** Why there is none, if the loop was understood. */
    public final @Nullable Reason reason;

    private Result(
        byte @Nullable [] classFile,
        List<@Nullable PlanSummary> plans,
        boolean needsWorkspace,
        int minTrips,
        @Nullable Reason reason) {
      this.minTrips = minTrips;
      this.needsWorkspace = needsWorkspace;
      this.classFile = classFile;
      this.plans = plans;
      this.reason = reason;
    }
  }

  DeferredKernel(
      byte[] classFile,
      int method,
      LoopOutline outline,
      Settings settings,
      String hook,
      boolean hasLiveSites) {
    this.classFile = classFile;
    this.method = method;
    this.outline = outline;
    this.settings = settings;
    this.hook = hook;
    this.hasLiveSites = hasLiveSites;
  }

  /**
   * Returns the numbers of the live sites in the loop. They are all there once its class is
   * defined.
   */
  public List<Integer> liveSites() {
    return liveSites;
  }

  /** Returns the hash that the loop's call passes. */
  public int fingerprint() {
    return outline.fingerprint(classFile, method);
  }

  /** Returns a guess at the trips ahead, given a call's numbers and the lengths of its arrays. */
  public long estimateTrips(long[] seen) {
    return outline.estimateTrips(seen);
  }

  /**
   * Builds the kernel. It is right for any call, and suited to one like the call that was {@code
   * seen}.
   */
  public Result build(long[] seen) throws MalformedClassException {
    try {
      return tryToBuild(seen);
    } catch (UnsupportedFlowException | Budget.ExhaustedException e) {
      return refusal(null);
    }
  }

  private Result tryToBuild(long[] seen) throws MalformedClassException, UnsupportedFlowException {
    BitSet wanted = new BitSet();
    wanted.set(method);
    ClassEditor editor = new ClassEditor(classFile, wanted);
    MethodNode node = editor.type().methods.get(method);
    Budget budget = new Budget();
    budget.startMethod();
    MethodFacts facts =
        new MethodFacts(new SsaMethod(new EnclosingClass(editor.type()), node, budget));
    KernelArguments arguments = new KernelArguments(outline);
    KernelStrategy strategy =
        new KernelStrategy(
            settings.target(),
            new Placement() {
              private final CallGraph calls = new CallGraph(editor.withAllCode(), budget);

              @Override
              public boolean isOutOfLine() {
                return true;
              }

              @Override
              public Map<Expr, Expr> samples(LoopModel model) {
                return hasLiveSites ? arguments.samples(model, seen) : Map.of();
              }

              @Override
              public boolean getsConstantDivisor(SiteFacts site) {
                return calls.getsConstants(node, site.divisorParameters());
              }
            },
            settings.checked());
    List<@Nullable SiteFacts> sites = new ArrayList<>();
    Proposal proposal = null;
    for (Site site :
        Site.in(node)
            .subList(outline.firstDivision(), outline.firstDivision() + outline.divisions())) {
      SiteFacts known = facts.of(site.instruction());
      sites.add(known);
      proposal = proposal == null && known != null ? strategy.propose(known) : proposal;
    }
    if (!(proposal instanceof Kernel kernel)
        || kernel.model().loop().header().first() != instruction(node, outline.headerInstruction())
        || !arguments.serve(kernel.model())) {
      return refusal(proposal instanceof Reason reason ? reason : null);
    }
    List<@Nullable PlanSummary> plans = new ArrayList<>();
    for (SiteFacts site : sites) {
      plans.add(kernel.sites().get(site));
    }
    new Verifier().link(KernelClass.write("Kernel", hook, kernel, arguments));
    return new Result(
        KernelClass.write(hook + "$Kernel", hook, kernel, arguments),
        plans,
        kernel.strips() != null || !outline.returnsDirectly(),
        kernel.minTrips(),
        null);
  }

  private static Result refusal(@Nullable Reason reason) {
    return new Result(null, List.of(), false, 0, reason);
  }

  private static @Nullable AbstractInsnNode instruction(MethodNode node, int position) {
    int left = position;
    for (AbstractInsnNode instruction : node.instructions) {
      if (instruction.getOpcode() >= 0 && left-- == 0) {
        return instruction;
      }
    }
    return null;
  }

  /**
   * The JVM trusts a class of the hook's loader, where a mistake would crash it. A copy in this
   * loader is verified.
   */
  private static final class Verifier extends ClassLoader {
    Verifier() {
      super(Verifier.class.getClassLoader());
    }

    void link(byte[] classFile) {
      requireNonNull(defineClass(null, classFile, 0, classFile.length).getConstructors());
    }
  }
}
