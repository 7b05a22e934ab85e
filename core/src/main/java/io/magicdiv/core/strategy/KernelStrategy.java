package io.magicdiv.core.strategy;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.Invariant;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.loop.Trips;
import io.magicdiv.core.sequence.Floating;
import io.magicdiv.core.sequence.Narrow;
import io.magicdiv.core.sequence.Sequence;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.target.Costs;
import io.magicdiv.core.target.Jit;
import io.magicdiv.core.target.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Proposes a {@link Kernel} for a loop that is understood whole: in vectors if that is faster, and
 * else scalar.
 */
public final class KernelStrategy implements Strategy {
  /** What building and costing its graphs takes from the budget. */
  private static final int STEPS_FOR_DIVISION = 8_000;

  private final Target target;
  private final Jit jit;
  private final Placement placement;
  private final boolean checked;
  private final Map<Loop, @Nullable Proposal> proposals = new HashMap<>();

  /**
   * Creates the strategy; if {@code checked}, kernels take the shortest loops, and check their
   * results.
   */
  public KernelStrategy(Target target, Placement placement, boolean checked) {
    this.target = target;
    this.jit = new Jit(target);
    this.placement = placement;
    this.checked = checked;
  }

  @Override
  public @Nullable Proposal propose(SiteFacts site) {
    Loop loop = site.loop();
    if (loop != null && !proposals.containsKey(loop)) {
      LoopModel model = site.method().model(loop);
      proposals.put(loop, model == null ? null : propose(model));
    }
    Proposal proposal = proposals.get(loop);
    return proposal instanceof Kernel kernel && !kernel.sites().containsKey(site) ? null : proposal;
  }

  private @Nullable Proposal propose(LoopModel model) {
    Set<SiteFacts> constant = new HashSet<>();
    Set<SiteFacts> invariant = new HashSet<>();
    boolean chain = false;
    int shifts = 0;
    for (LoopModel.Quotient division : model.divisions()) {
      SiteFacts site = division.site();
      Expr divisor = division.divisor();
      site.method().ssa().budget().spend(STEPS_FOR_DIVISION);

      chain |= model.isChain(division);
      shifts += divisor.isConstant() && Long.bitCount(divisor.bits()) == 1 ? 1 : 0;
      // A quotient that no trip changes is computed once.
      if (divisor.isConstant() && divisor.bits() <= 0
          || model.isInvariant(divisor) && model.isInvariant(division.dividend())
          || site.operation().since() > target.release()) {
        return null;
      }
      boolean known =
          divisor.isConstant()
              || site.hasJitConstantDivisor()
              || placement.getsConstantDivisor(site);
      if (known
          && (site.operation().rounding() != Rounding.UNSIGNED
              || jit.reducesUnsignedInts() && site.operation().type() == NumberType.INT
              || Long.bitCount(divisor.bits()) == 1)) {
        constant.add(site);
      }
      if (model.isInvariant(divisor)) {
        invariant.add(site);
      }
    }
    for (Access store : model.stores()) {
      // Only the last such store counts, and the JIT may drop all the trips before it.
      if (model.isInvariant(store.index())) {
        return null;
      }
    }
    return shifts == model.divisions().size() || isUnsafeToDisturb(model, constant)
        ? Reason.JIT_HANDLES_LITERAL
        : !chain
            ? forThroughput(model, constant, invariant)
            : constant.isEmpty() && invariant.size() == 1 ? forLatency(model) : null;
  }

  /** A kernel in front changes how C2 sees the loop, and no divider keeps this one scalar. */
  private boolean isUnsafeToDisturb(LoopModel model, Set<SiteFacts> constant) {
    return constant.size() == model.divisions().size()
        && !placement.isOutOfLine()
        && jit.mayAbortOnReductions()
        && mayShareTerm(model);
  }

  private static boolean mayShareTerm(LoopModel model) {
    return model.divisions().get(0).site().method().guesses(model.loop()).mayShareTerm();
  }

  /**
   * In a chain it is latency that counts, and only a lone remainder has sequences with less than
   * the divider.
   */
  private @Nullable Proposal forLatency(LoopModel model) {
    KernelShape shape =
        model.divisions().size() > 1
                || model.branches()
                || KernelSequences.forChain(model.divisions().get(0).site()) == null
            ? null
            : KernelShape.scalar(new KernelSequences(model, target, Map.of()), checked);
    return shape == null
        ? null
        : kernel(model, shape, shape.minTrips(), List.of(), Costs.CHAIN_SAVING, Rivals.NONE);
  }

  /**
   * Proposes the cheaper shape, given the sites whose divisors the JIT knows, and those whose
   * divisors are invariant.
   */
  private @Nullable Proposal forThroughput(
      LoopModel model, Set<SiteFacts> constant, Set<SiteFacts> invariant) {
    Map<Expr, Expr> samples = placement.samples(model);
    KernelSequences sequences = new KernelSequences(model, target, samples);
    // C2 fails to vectorise some loops with a reduction and another result. Only the agent can find
    // that out.
    KernelShape vector =
        !placement.isOutOfLine() && mayShareTerm(model)
            ? null
            : KernelShape.vector(sequences, placement.isOutOfLine(), checked);
    // Without the constant itself, scalar code cannot beat the JIT's.
    boolean hidden = false;
    for (SiteFacts site : constant) {
      hidden |= site.literalDivisor() == null;
    }
    KernelShape scalar = model.branches() || hidden ? null : KernelShape.scalar(sequences, checked);
    KernelShape best =
        vector == null || scalar != null && scalar.cost() <= vector.cost() ? scalar : vector;
    if (best == null) {
      return isBusy(model, constant, invariant) ? Reason.BUSY_LOOP : null;
    }
    double saving = Costs.saving(asWritten(model, constant), best.cost());
    boolean allConstant = constant.size() == model.divisions().size();
    // Divisors that are not literals have live sites, whose ScalarGuard would hinder C2.
    boolean guarded =
        hidden && jit.vectorisesCasts() && jit.mayAbortOnReductions() && mayShareTerm(model);
    Reason leftToJit = guarded ? Reason.CONSTANT_CALLER : Reason.JIT_HANDLES_LITERAL;
    if (saving == 0) {
      return allConstant ? leftToJit : isBusy(model, constant, invariant) ? Reason.BUSY_LOOP : null;
    }

    List<Condition> entryTests = new ArrayList<>();
    JitRival rival = new JitRival(best, sequences);
    if (allConstant && jit.mayVectoriseConstantDivision() && rival.keepsUp()) {
      Condition jitFails =
          target.release() < Jit.CASTS_SINCE
              ? Condition.of(Kernel.IS_RECENT_JVM, Comparison.EQUAL, 0)
              : rival.indexesHinder();
      if (guarded || jitFails.isDecided()) {
        return leftToJit;
      }
      entryTests.add(jitFails);
    }
    boolean onlyForOthers =
        placement.isOutOfLine() && !checked && isMatchedByLiveSites(model, invariant, best);
    if (onlyForOthers) {
      entryTests.addAll(divisorsDifferFrom(model, samples));
    }
    // What mispredicted branches would cost beside a live site is unknown.
    Set<SiteFacts> specialised = onlyForOthers || model.branches() ? constant : invariant;
    return kernel(
        model,
        best,
        best.minTrips() * (constant.isEmpty() ? 1 : Costs.AGAINST_CONSTANT),
        entryTests,
        saving / model.divisions().size(),
        best.isVector()
            ? new Rivals(
                Costs.inDivisions(asWritten(model, constant)),
                Costs.inDivisions(asWritten(model, specialised)))
            : Rivals.NONE);
  }

  private double asWritten(LoopModel model, Set<SiteFacts> constant) {
    return TripCosts.asWritten(model, constant, placement.dividesOften());
  }

  /** A live site knows nothing of a dividend's range, so it never matches {@link Narrow}. */
  private boolean isMatchedByLiveSites(
      LoopModel model, Set<SiteFacts> invariant, KernelShape shape) {
    return !shape.trip().sequences.containsValue(Narrow.INSTANCE)
        && Costs.saving(asWritten(model, invariant), shape.cost()) == 0;
  }

  /** Returns whether the loop would be no faster even if the JIT knew every divisor. */
  private boolean isBusy(LoopModel model, Set<SiteFacts> constant, Set<SiteFacts> invariant) {
    return !model.branches()
        && invariant.size() == model.divisions().size()
        && constant.size() < invariant.size()
        && Costs.saving(asWritten(model, constant), asWritten(model, invariant)) == 0;
  }

  /**
   * The loop's live site does as well as the kernel for one divisor, so the kernel is only for the
   * others.
   */
  private static List<Condition> divisorsDifferFrom(LoopModel model, Map<Expr, Expr> samples) {
    Expr difference = Expr.ofLong(0);
    for (LoopModel.Quotient division : model.divisions()) {
      Expr sample = division.divisor().substitute(samples);
      if (!sample.isConstant()) {
        return List.of();
      }
      difference = division.divisor().xor(sample).to(NumberType.LONG).or(difference);
    }
    return difference.isConstant()
        ? List.of()
        : List.of(Condition.of(difference, Comparison.NOT_EQUAL, 0));
  }

  private @Nullable Proposal kernel(
      LoopModel model,
      KernelShape shape,
      int worthwhileTrips,
      List<Condition> otherTests,
      double saving,
      Rivals rivals) {
    int minTrips = checked ? 1 : worthwhileTrips;
    List<Condition> entryTests = new ArrayList<>(model.exit().hasAtLeast(minTrips));
    entryTests.addAll(otherTests);
    entryTests.addAll(shape.trip().divisorTests);
    ArrayTests arrays = new ArrayTests(model, shape.strips() != null);
    Trips likely = model.divisions().get(0).site().method().trips(model.loop(), model.loop());
    if (likely != null
        && likely.atLeast(minTrips).isDecided()
        && !likely.atLeast(minTrips).isTrue()) {
      return null;
    }
    for (List<Condition> tests : List.of(entryTests, arrays.tests)) {
      for (Condition test : tests) {
        if (test.isDecided() && !test.isTrue()) {
          return null;
        }
      }
    }
    for (Invariant invariant : model.invariants().values()) {
      // A row's type would have to be known for the frames.
      if (!placement.isOutOfLine()
          && invariant instanceof Invariant.Length length
          && length.array().row() != null) {
        return null;
      }
    }
    Map<SiteFacts, PlanSummary> sites = new LinkedHashMap<>();
    for (Map.Entry<SiteFacts, Sequence> site : shape.trip().sequences.entrySet()) {
      Gain gain =
          shape.trip().vectorSites.contains(site.getKey())
              ? Gain.VECTOR
              : site.getValue() instanceof Floating || site.getKey().literalDivisor() != null
                  ? Gain.SMALL
                  : Gain.SCALAR;
      sites.put(
          site.getKey(),
          PlanSummary.of(
              site.getKey(),
              Form.KERNEL,
              site.getValue(),
              gain,
              shape.strips() == null ? List.of() : List.of("in strips")));
    }

    return new Kernel(
        model,
        minTrips,
        entryTests,
        arrays.tests,
        arrays.invariants,
        shape.pass(),
        shape.strips(),
        sites,
        placement.isOutOfLine() || shape.isVector() ? saving : Costs.SCALAR_IN_PLACE * saving,
        rivals);
  }
}
