package io.magicdiv.core.strategy;

import io.magicdiv.core.c2.ReductionFault;
import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.kernel.Kernel;
import io.magicdiv.core.kernel.KernelSequences;
import io.magicdiv.core.kernel.Kernels;
import io.magicdiv.core.loop.Invariant;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.sequence.Narrow;
import io.magicdiv.core.sequence.Reciprocal;
import io.magicdiv.core.sequence.Searched;
import io.magicdiv.core.sequence.Sequence;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.target.Costs;
import io.magicdiv.core.target.Jit;
import io.magicdiv.core.target.Target;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Proposes the kernel that is estimated to be fastest for a loop, if any is faster than the loop.
 * This is for offline rewriting, where nothing can be timed.
 */
public final class KernelStrategy implements Strategy {
  private final Target target;
  private final boolean checked;
  private final Map<Loop, @Nullable Proposal> proposals = new HashMap<>();

  /**
   * Creates the strategy; if {@code checked}, kernels take the shortest loops, and check their
   * results.
   */
  public KernelStrategy(Target target, boolean checked) {
    this.target = target;
    this.checked = checked;
  }

  @Override
  public @Nullable Proposal propose(SiteFacts site) {
    Loop loop = site.loop();
    if (loop != null && !proposals.containsKey(loop)) {
      LoopModel model = site.method().model(loop);
      proposals.put(
          loop, model == null || Kernels.obstacle(model, target) != null ? null : propose(model));
    }
    Proposal proposal = proposals.get(loop);
    return proposal instanceof KernelPlan plan && !plan.kernel().sequences().containsKey(site)
        ? null
        : proposal;
  }

  private @Nullable Proposal propose(LoopModel model) {
    Set<SiteFacts> constant = new HashSet<>();
    Set<SiteFacts> invariant = new HashSet<>();
    boolean chain = false;
    boolean onlyShifts = true;
    for (LoopModel.Quotient division : model.divisions()) {
      chain |= model.isChain(division);
      onlyShifts &=
          division.divisor().isConstant() && Long.bitCount(division.divisor().bits()) == 1;
      if (Kernels.isReducedByJit(division, target)) {
        constant.add(division.site());
      }
      if (model.isInvariant(division.divisor())) {
        invariant.add(division.site());
      }
    }
    // A kernel in front changes how C2 sees the loop, and no divider keeps this one scalar.
    boolean isUnsafeToDisturb =
        constant.size() == model.divisions().size()
            && new ReductionFault(target).isPresent()
            && mayShareTerm(model);
    if (onlyShifts || isUnsafeToDisturb) {
      return Reason.JIT_HANDLES_LITERAL;
    }
    Kernels kernels = new Kernels(model, target, Map.of(), Set.of(), checked);
    return !chain
        ? forThroughput(model, kernels, constant, invariant)
        : constant.isEmpty() && invariant.size() == 1 ? forLatency(model, kernels) : null;
  }

  private static boolean mayShareTerm(LoopModel model) {
    return model.divisions().get(0).site().isBesideReduction();
  }

  /**
   * In a chain it is latency that counts, and only a lone remainder has sequences with less than
   * the divider.
   */
  private static @Nullable Proposal forLatency(LoopModel model, Kernels kernels) {
    Kernel kernel =
        model.divisions().size() > 1
                || model.branches()
                || KernelSequences.forChain(model.divisions().get(0).site()) == null
            ? null
            : kernels.scalar();
    return kernel == null ? null : plan(kernel, Costs.CHAIN_SAVING);
  }

  /**
   * Proposes the cheaper shape, given the sites whose divisors the JIT knows, and those whose
   * divisors are invariant.
   */
  private @Nullable Proposal forThroughput(
      LoopModel model, Kernels kernels, Set<SiteFacts> constant, Set<SiteFacts> invariant) {
    // C2 fails to vectorise some loops with a reduction and another result.
    Kernel vector = mayShareTerm(model) ? null : kernels.vector(false);
    // Without the constant itself, scalar code cannot beat the JIT's.
    boolean hidden = false;
    for (SiteFacts site : constant) {
      hidden |= site.literalDivisor() == null;
    }
    Kernel scalar = model.branches() || hidden ? null : kernels.scalar();
    Kernel best =
        vector == null || scalar != null && cost(scalar) <= cost(vector) ? scalar : vector;
    double saving =
        best == null ? 0 : Costs.saving(TripCosts.asWritten(model, constant), cost(best));
    boolean allConstant = constant.size() == model.divisions().size();
    if (best == null || saving == 0) {
      return best != null && allConstant
          ? Reason.JIT_HANDLES_LITERAL
          : isBusy(model, constant, invariant) ? Reason.BUSY_LOOP : null;
    } else if (allConstant && isMatchedByNewerJit(best)) {
      if (target.release() >= Jit.CASTS_SINCE) {
        return Reason.JIT_HANDLES_LITERAL;
      }
      best = best.onlyIf(Condition.of(Kernel.IS_RECENT_JVM, Comparison.EQUAL, 0));
    }
    return plan(best, saving / model.divisions().size());
  }

  private double cost(Kernel kernel) {
    return TripCosts.of(kernel, target.vectors());
  }

  /**
   * With AVX-512, C2 vectorises its own code for a signed {@code int} constant, but for remainders
   * such as by 10. Only a sequence for narrow dividends is then surely shorter.
   */
  private boolean isMatchedByNewerJit(Kernel kernel) {
    Jit jit = new Jit(target);
    boolean all =
        kernel.isVector()
            && (!target.isExact() || jit.vectorisesCasts() && jit.vectorisesLongMultiplies());
    for (Map.Entry<SiteFacts, Sequence> site : kernel.sequences().entrySet()) {
      DivisionKind operation = site.getKey().operation();
      Sequence sequence = site.getValue();
      Long literal = site.getKey().literalDivisor();
      all &=
          operation.type() == NumberType.INT
              && (!operation.isCall()
                  || operation.rounding() == Rounding.FLOOR
                      && !site.getKey().division().mayBeNegative())
              && !(operation.remainder() && literal != null && Jit.isFragile(literal))
              && sequence != Narrow.INSTANCE
              && sequence != Searched.INSTANCE
              && sequence != Reciprocal.SINGLE;
    }
    return all;
  }

  /** Returns whether the loop would be no faster even if the JIT knew every divisor. */
  private static boolean isBusy(
      LoopModel model, Set<SiteFacts> constant, Set<SiteFacts> invariant) {
    return !model.branches()
        && invariant.size() == model.divisions().size()
        && constant.size() < invariant.size()
        && Costs.saving(TripCosts.asWritten(model, constant), TripCosts.asWritten(model, invariant))
            == 0;
  }

  private static @Nullable Proposal plan(Kernel kernel, double saving) {
    for (Invariant invariant : kernel.model().invariants().values()) {
      // A row's type would have to be known for the frames.
      if (invariant instanceof Invariant.Length length && length.array().row() != null) {
        return null;
      }
    }
    return new KernelPlan(kernel, kernel.isVector() ? saving : Costs.SCALAR_IN_PLACE * saving);
  }
}
