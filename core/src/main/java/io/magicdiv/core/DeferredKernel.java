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
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.ssa.Site;
import io.magicdiv.core.ssa.SsaMethod;
import io.magicdiv.core.ssa.UnsupportedFlowException;
import io.magicdiv.core.strategy.Kernel;
import io.magicdiv.core.strategy.KernelStrategy;
import io.magicdiv.core.strategy.Placement;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.strategy.Proposal;
import io.magicdiv.core.strategy.Reason;
import io.magicdiv.core.strategy.Rivals;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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

  /** The number of each live site, by its division's position in the method. */
  private final Map<Integer, Integer> liveSites = new TreeMap<>();

  private @Nullable Set<Integer> chains;

  /** What comes of building a kernel. */
  public sealed interface Result {}

  /**
   * There is no kernel.
   *
   * @param reason why, if the loop was understood
   * @param dividesConditionally whether there might be one, were it known that branches seldom skip
   *     a division
   */
  public record Refusal(@Nullable Reason reason, boolean dividesConditionally) implements Result {}

  /**
   * A subclass of the hook.
   *
   * @param plans the plan for each division of the loop, in code order
   * @param counter the index of the loop's counter among the results in the workspace, or -1 if it
   *     is returned directly
   * @param step what a trip adds to the counter
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Built(
      byte[] classFile,
      List<@Nullable PlanSummary> plans,
      boolean needsWorkspace,
      int minTrips,
      int counter,
      int step,
      Rivals rivals)
      implements Result {}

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
    return List.copyOf(liveSites.values());
  }

  void addLiveSite(int division, int number) {
    liveSites.put(division, number);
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
   *
   * @param dividesOften whether its conditional divisions have been seen to run often
   */
  public Result build(long[] seen, boolean dividesOften) throws MalformedClassException {
    try {
      return tryToBuild(seen, dividesOften);
    } catch (UnsupportedFlowException | Budget.ExhaustedException e) {
      return new Refusal(null, false);
    }
  }

  /** Returns whether a live site waits for its own result from an earlier trip. */
  public boolean isChain(int liveSite) throws MalformedClassException {
    if (chains == null) {
      try {
        chains = findChains(analyse(read()));
      } catch (UnsupportedFlowException | Budget.ExhaustedException e) {
        chains = Set.of();
      }
    }
    return chains.contains(liveSite);
  }

  private Set<Integer> findChains(MethodFacts facts) {
    List<Site> sites = Site.in(facts.ssa().node());
    Set<Integer> found = new HashSet<>();
    for (Map.Entry<Integer, Integer> live : liveSites.entrySet()) {
      SiteFacts site = facts.of(sites.get(live.getKey()).instruction());
      LoopModel model = modelAround(site);
      if (model != null) {
        for (LoopModel.Quotient division : model.divisions()) {
          if (division.site().equals(site) && model.isChain(division)) {
            found.add(live.getValue());
          }
        }
      }
    }
    return found;
  }

  private ClassEditor read() throws MalformedClassException {
    BitSet wanted = new BitSet();
    wanted.set(method);
    return new ClassEditor(classFile, wanted);
  }

  private MethodFacts analyse(ClassEditor editor)
      throws MalformedClassException, UnsupportedFlowException {
    Budget budget = new Budget();
    budget.startMethod();
    return new MethodFacts(
        new SsaMethod(
            new EnclosingClass(editor.type()), editor.type().methods.get(method), budget));
  }

  private List<Site> divisions(MethodFacts facts) {
    return Site.in(facts.ssa().node())
        .subList(outline.firstDivision(), outline.firstDivision() + outline.divisions());
  }

  private Result tryToBuild(long[] seen, boolean dividesOften)
      throws MalformedClassException, UnsupportedFlowException {
    ClassEditor editor = read();
    MethodFacts facts = analyse(editor);
    MethodNode node = facts.ssa().node();
    KernelArguments arguments = new KernelArguments(outline);
    KernelStrategy strategy =
        new KernelStrategy(
            settings.target(),
            new OutOfLine(
                new CallGraph(editor.withAllCode(), facts.ssa().budget()),
                node,
                arguments,
                hasLiveSites ? seen : null,
                dividesOften),
            settings.checked());
    List<@Nullable SiteFacts> sites = new ArrayList<>();
    Proposal proposal = null;
    for (Site site : divisions(facts)) {
      SiteFacts known = facts.of(site.instruction());
      sites.add(known);
      proposal = proposal == null && known != null ? strategy.propose(known) : proposal;
    }
    if (!(proposal instanceof Kernel kernel)
        || kernel.model().loop().header().first() != instruction(node, outline.headerInstruction())
        || !arguments.serve(kernel.model())) {
      return new Refusal(
          proposal instanceof Reason reason ? reason : null, dividesConditionally(sites.get(0)));
    }
    return write(kernel, sites, arguments);
  }

  private Built write(Kernel kernel, List<@Nullable SiteFacts> sites, KernelArguments arguments) {
    List<@Nullable PlanSummary> plans = new ArrayList<>();
    for (SiteFacts site : sites) {
      plans.add(kernel.sites().get(site));
    }
    new Verifier()
        .link(KernelClass.write(Verifier.COPY.replace('.', '/'), hook, kernel, arguments));
    return new Built(
        KernelClass.write(hook + "$Kernel", hook, kernel, arguments),
        plans,
        kernel.strips() != null || !outline.returnsDirectly(),
        kernel.minTrips(),
        outline.returnsDirectly() ? -1 : arguments.counterAmongCarried(kernel.model()),
        kernel.model().exit().step(),
        kernel.rivals());
  }

  private static @Nullable LoopModel modelAround(@Nullable SiteFacts site) {
    Loop loop = site == null ? null : site.loop();
    return site == null || loop == null ? null : site.method().model(loop);
  }

  private static boolean dividesConditionally(@Nullable SiteFacts site) {
    LoopModel model = modelAround(site);
    boolean any = false;
    for (LoopModel.Quotient division :
        model == null ? List.<LoopModel.Quotient>of() : model.divisions()) {
      any |= division.conditional();
    }
    return any;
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

  /** What is known of a loop under the agent; without live sites, no call counts as seen. */
  @SuppressWarnings("ArrayRecordComponent")
  private record OutOfLine(
      CallGraph calls,
      MethodNode method,
      KernelArguments arguments,
      long @Nullable [] seen,
      boolean dividesOften)
      implements Placement {
    @Override
    public boolean isOutOfLine() {
      return true;
    }

    @Override
    public Map<Expr, Expr> samples(LoopModel model) {
      return seen == null ? Map.of() : arguments.samples(model, seen);
    }

    @Override
    public boolean getsConstantDivisor(SiteFacts site) {
      return calls.getsConstants(method, site.divisorParameters());
    }
  }

  /**
   * The JVM trusts a class of the hook's loader, where a mistake would crash it. A copy in this
   * loader is verified.
   */
  private static final class Verifier extends ClassLoader {
    /** The agent leaves its own package alone. */
    static final String COPY = Verifier.class.getName() + "Copy";

    Verifier() {
      super(Verifier.class.getClassLoader());
    }

    void link(byte[] classFile) {
      requireNonNull(defineClass(COPY, classFile, 0, classFile.length).getConstructors());
    }
  }
}
