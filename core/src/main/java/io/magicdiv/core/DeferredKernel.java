package io.magicdiv.core;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.kernel.Kernel;
import io.magicdiv.core.kernel.Kernels;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.LoopModelBuilder;
import io.magicdiv.core.loop.MethodFacts;
import io.magicdiv.core.loop.NotUnderstood;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.lower.ClassEditor;
import io.magicdiv.core.lower.KernelArguments;
import io.magicdiv.core.lower.KernelBase;
import io.magicdiv.core.lower.KernelClass;
import io.magicdiv.core.lower.SmallClass;
import io.magicdiv.core.scan.LoopOutline;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.sequence.Shift;
import io.magicdiv.core.ssa.Budget;
import io.magicdiv.core.ssa.CallGraph;
import io.magicdiv.core.ssa.EnclosingClass;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.ssa.Site;
import io.magicdiv.core.ssa.SsaMethod;
import io.magicdiv.core.ssa.UnsupportedFlowException;
import io.magicdiv.core.strategy.PlanSummary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * An outlined loop, with all that it takes to analyse it and to write its kernels once it has run
 * long.
 */
public final class DeferredKernel {
  private final byte[] classFile;
  private final int method;
  private final LoopOutline outline;
  private final Settings settings;

  /** What comes of building kernels. */
  public sealed interface Result {}

  /**
   * There is no kernel.
   *
   * @param cause what stood in the way, in words
   */
  public record Refusal(String cause) implements Result {}

  /** There is at least one candidate. */
  public record Built(List<Candidate> candidates) implements Result {}

  /**
   * Kernels of one shape, for different kinds of divisors. Each gets the calls that those before it
   * decline.
   *
   * @param plans the first one's plan for each division of the loop, in code order
   */
  public record Candidate(
      String name,
      List<byte[]> classFiles,
      List<@Nullable PlanSummary> plans,
      boolean needsWorkspace) {}

  DeferredKernel(byte[] classFile, int method, LoopOutline outline, Settings settings) {
    this.classFile = classFile;
    this.method = method;
    this.outline = outline;
    this.settings = settings;
  }

  public LoopOutline outline() {
    return outline;
  }

  /**
   * Builds the candidates. They are right for any call, and suited to one like the call that was
   * {@code seen}.
   *
   * @param seen a call's numbers and the lengths of its arrays, or null
   * @param divisorsVary whether other calls have had other divisors
   */
  public Result build(KernelBase base, long @Nullable [] seen, boolean divisorsVary)
      throws MalformedClassException {
    try {
      MethodFacts facts = analyse(read());
      List<@Nullable SiteFacts> sites = new ArrayList<>();
      Loop loop = null;
      for (Site site : divisions(facts)) {
        SiteFacts known = facts.of(site.instruction());
        sites.add(known);
        loop = loop == null && known != null ? known.loop() : loop;
      }
      if (loop == null || loop.header().first() != header(facts.ssa().node())) {
        return new Refusal("it is entered in an unusual way");
      }
      return new Builder(base, LoopModelBuilder.build(facts, loop), sites)
          .build(seen, divisorsVary);
    } catch (NotUnderstood e) {
      return new Refusal(String.valueOf(e.getMessage()));
    } catch (UnsupportedFlowException e) {
      return new Refusal("its method has subroutines, or a loop with several entries");
    } catch (Budget.ExhaustedException e) {
      return new Refusal("analysing its method would take too long");
    }
  }

  /**
   * Returns whether a caller in the class passes a constant that C2 would reduce. No race of such a
   * loop is fair or free: racing code is larger, so a caller that C2 compiles meanwhile may not
   * inline the method, and then never sees the constant again.
   */
  public boolean getsConstantDivisor() throws MalformedClassException {
    try {
      ClassEditor editor = read();
      MethodFacts facts = analyse(editor);
      CallGraph calls = new CallGraph(editor.withAllCode(), facts.ssa().budget());
      boolean any = false;
      for (Site site : divisions(facts)) {
        SiteFacts known = facts.of(site.instruction());
        any |=
            known != null
                && known.literalDivisor() == null
                && site.operation().rounding() != Rounding.UNSIGNED
                && calls.getsConstants(facts.ssa().node(), known.divisorParameters());
      }
      return any;
    } catch (UnsupportedFlowException | Budget.ExhaustedException e) {
      return false;
    }
  }

  private ClassEditor read() {
    BitSet wanted = new BitSet();
    wanted.set(method);
    return new ClassEditor(classFile, wanted);
  }

  private MethodFacts analyse(ClassEditor editor)
      throws MalformedClassException, UnsupportedFlowException {
    Budget budget = new Budget();
    budget.startMethod();
    ClassNode type = editor.type();
    return new MethodFacts(
        new SsaMethod(new EnclosingClass(type), type.methods.get(method), budget), Set.of());
  }

  private List<Site> divisions(MethodFacts facts) {
    return Site.in(facts.ssa().node())
        .subList(outline.firstDivision(), outline.firstDivision() + outline.divisions());
  }

  private @Nullable AbstractInsnNode header(MethodNode node) {
    int left = outline.headerInstruction();
    for (AbstractInsnNode instruction : node.instructions) {
      if (instruction.getOpcode() >= 0 && left-- == 0) {
        return instruction;
      }
    }
    return null;
  }

  /** The candidates for a loop that is understood. */
  private final class Builder {
    private final KernelBase base;
    private final LoopModel model;
    private final List<@Nullable SiteFacts> sites;
    private final KernelArguments arguments = new KernelArguments(outline);
    private final IdentityHashMap<Kernel, byte[]> written = new IdentityHashMap<>();

    Builder(KernelBase base, LoopModel model, List<@Nullable SiteFacts> sites) {
      this.base = base;
      this.model = model;
      this.sites = sites;
    }

    Result build(long @Nullable [] seen, boolean divisorsVary) {
      String obstacle =
          arguments.serve(model)
              ? Kernels.obstacle(model, settings.target())
              : "it uses a value that its hook does not pass";
      if (obstacle != null) {
        return new Refusal(obstacle);
      }
      Map<Expr, Expr> samples = seen == null ? Map.of() : arguments.samples(model, seen);
      Set<Expr> variable = new HashSet<>();
      Set<Expr> shifted = new HashSet<>();
      for (LoopModel.Quotient division : model.divisions()) {
        Expr divisor = division.divisor();
        if (!divisor.isConstant() && model.isInvariant(divisor)) {
          variable.add(divisor);
          Expr sample = divisor.substitute(samples);
          if (sample.isConstant() && Shift.appliesTo(sample).isTrue()) {
            shifted.add(divisor);
          }
        }
      }
      // A shift needs no race where a multiply has won one. A multiply must take part in the race.
      Kernel shifts = shifted.equals(variable) ? null : kernels(samples, variable).scalar();
      Kernels general = divisorsVary && !shifted.isEmpty() ? kernels(samples, Set.of()) : null;
      Kernels asSeen = kernels(samples, shifted);
      Kernel generalScalar = general == null ? null : general.scalar();
      Kernel generalVector = general == null ? null : general.vector(true);
      List<Candidate> candidates = new ArrayList<>();
      add(candidates, "scalar kernel", asSeen.scalar(), generalScalar, shifts);
      add(
          candidates,
          "vector kernel",
          asSeen.vector(true),
          generalVector == null ? generalScalar : generalVector,
          shifts);
      return candidates.isEmpty()
          ? new Refusal("no sequence suits its divisions, or it is always short")
          : new Built(candidates);
    }

    private Kernels kernels(Map<Expr, Expr> samples, Set<Expr> shifted) {
      return new Kernels(model, settings.target(), samples, shifted, settings.checked());
    }

    private void add(
        List<Candidate> candidates,
        String name,
        @Nullable Kernel first,
        @Nullable Kernel second,
        @Nullable Kernel third) {
      if (first == null) {
        return;
      }
      List<byte[]> classFiles = new ArrayList<>();
      boolean needsWorkspace = !outline.returnsDirectly();
      for (Kernel kernel : Arrays.asList(first, second, third)) {
        if (kernel != null) {
          classFiles.add(write(kernel));
          needsWorkspace |= kernel.strips() != null;
        }
      }
      Map<SiteFacts, PlanSummary> summaries = PlanSummary.of(first);
      List<@Nullable PlanSummary> plans = new ArrayList<>();
      for (SiteFacts site : sites) {
        plans.add(summaries.get(site));
      }
      candidates.add(new Candidate(name, classFiles, plans, needsWorkspace));
    }

    private byte[] write(Kernel kernel) {
      if (!written.containsKey(kernel)) {
        written.put(
            kernel,
            SmallClass.verified(KernelClass.write(base, kernel, arguments), base.superclass()));
      }
      return requireNonNull(written.get(kernel));
    }
  }
}
