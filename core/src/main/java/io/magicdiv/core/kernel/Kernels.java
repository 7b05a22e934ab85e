package io.magicdiv.core.kernel;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.MethodFacts;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.loop.Trips;
import io.magicdiv.core.sequence.Reciprocal;
import io.magicdiv.core.target.Jit;
import io.magicdiv.core.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the kernels for a loop that is understood whole. Each is null where it is not legal. */
public final class Kernels {
  /** What building its graphs takes from the budget. */
  private static final int STEPS_FOR_DIVISION = 4_000;

  /** Trips that repay computing a magic, and the call. */
  private static final int SCALAR_TRIPS = 32;

  /** Trips that outweigh the slow scalar ones before and after a vector loop, for each pass. */
  private static final int VECTOR_TRIPS = 64;

  /** Trips that hide a first strip which turns out to be wasted. */
  private static final int RISKY_TRIPS = 1_024;

  /** How many times as long a loop must be if the JIT has a multiply of its own for it. */
  private static final int AGAINST_CONSTANT = 8;

  private final LoopModel model;
  private final KernelSequences sequences;
  private final boolean checked;

  /**
   * Creates the maker.
   *
   * @param samples values that some invariants have been seen to have
   * @param shifted the invariant divisors that the kernels are to take for powers of two
   * @param checked whether kernels take the shortest loops, and check their results
   */
  public Kernels(
      LoopModel model, Target target, Map<Expr, Expr> samples, Set<Expr> shifted, boolean checked) {
    this.model = model;
    this.sequences = new KernelSequences(model, target, samples, shifted);
    this.checked = checked;
  }

  /** Returns, in words, why the loop can have no kernel at all; or null. */
  public static @Nullable String obstacle(LoopModel model, Target target) {
    if (model.divisions().isEmpty()) {
      return "it divides only values that never change";
    }
    for (LoopModel.Quotient division : model.divisions()) {
      Expr divisor = division.divisor();
      if (divisor.isConstant() && divisor.bits() <= 0) {
        return "a divisor is not positive";
      } else if (model.isInvariant(divisor) && model.isInvariant(division.dividend())) {
        return "one of its quotients never changes, so the JIT computes it once";
      } else if (division.site().operation().since() > target.release()) {
        return "this release lacks one of its methods";
      }
    }
    for (Access store : model.stores()) {
      // Only the last such store counts, and the JIT may drop all the trips before it.
      if (model.isInvariant(store.index())) {
        return "it stores to the same element on every trip";
      }
    }
    return null;
  }

  /** Returns whether the JIT has a sequence of its own for the division. */
  public static boolean isReducedByJit(LoopModel.Quotient division, Target target) {
    SiteFacts site = division.site();
    Expr divisor = division.divisor();
    return (divisor.isConstant() || site.hasJitConstantDivisor())
        && (site.operation().rounding() != Rounding.UNSIGNED
            || new Jit(target).reducesUnsignedInts() && site.operation().type() == NumberType.INT
            || Long.bitCount(divisor.bits()) == 1);
  }

  /** Returns the kernel that runs one trip at a time. */
  public @Nullable Kernel scalar() {
    KernelTrip trip = trip(null);
    Pass pass = trip.toPass(checked);
    return pass == null
        ? null
        : kernel(trip, pass, Disguises.ofScalar(model, pass), null, SCALAR_TRIPS);
  }

  /** Returns the kernel that C2 is meant to vectorise: in one pass, or else in strips. */
  public @Nullable Kernel vector(boolean hasBuffers) {
    int direction = model.exit().step() < 0 ? -1 : 1;
    for (Access load : model.loads()) {
      Integer stride = model.stride(load.index());
      direction = stride != null && Math.abs(stride) == 1 ? stride : direction;
    }
    LaneValues lanes = new LaneValues(model, new Jit(sequences.target()), direction);
    KernelTrip trip = trip(lanes);
    Pass pass = trip.toPass(checked);
    if (pass == null || trip.vectorSites.isEmpty()) {
      return null;
    }
    VectorLayout layout = new VectorLayout(model, lanes, direction, pass, trip.inVectors);
    if (trip.sequences.containsValue(Reciprocal.SINGLE) || layout.isOnePass()) {
      return kernel(trip, pass, forC2(pass), null, VECTOR_TRIPS);
    }
    Strips strips = hasBuffers ? layout.inStrips() : null;
    if (strips == null) {
      return null;
    }
    for (int index = 0; index < strips.passes().size(); index++) {
      strips.passes().set(index, forC2(strips.passes().get(index)));
    }
    return kernel(
        trip,
        pass,
        null,
        strips,
        strips.hazards().isConstant() ? VECTOR_TRIPS * strips.passes().size() : RISKY_TRIPS);
  }

  private KernelTrip trip(@Nullable LaneValues lanes) {
    facts().ssa().budget().spend(STEPS_FOR_DIVISION * model.divisions().size());
    return new KernelTrip(model, sequences, lanes);
  }

  private MethodFacts facts() {
    return model.divisions().get(0).site().method();
  }

  private Pass forC2(Pass vectorPass) {
    return Unrolling.pad(model, Disguises.of(model, vectorPass));
  }

  /** Returns null if the kernel could never pass its own tests. */
  private @Nullable Kernel kernel(
      KernelTrip trip,
      Pass plain,
      @Nullable Pass pass,
      @Nullable Strips strips,
      int worthwhileTrips) {
    boolean againstConstant = false;
    for (LoopModel.Quotient division : model.divisions()) {
      againstConstant |= isReducedByJit(division, sequences.target());
    }
    int minTrips = checked ? 1 : worthwhileTrips * (againstConstant ? AGAINST_CONSTANT : 1);
    List<Condition> entryTests = new ArrayList<>(model.exit().hasAtLeast(minTrips));
    entryTests.addAll(trip.divisorTests);
    ArrayTests arrays = new ArrayTests(model, strips != null);
    List<Condition> all = new ArrayList<>(entryTests);
    all.addAll(arrays.tests);
    Trips likely = facts().trips(model.loop(), model.loop());
    if (likely != null) {
      all.add(likely.atLeast(minTrips));
    }
    for (Condition test : all) {
      if (test.isDecided() && !test.isTrue()) {
        return null;
      }
    }
    return new Kernel(
        model,
        entryTests,
        arrays.tests,
        arrays.invariants,
        plain,
        pass,
        strips,
        trip.sequences,
        trip.vectorSites);
  }
}
