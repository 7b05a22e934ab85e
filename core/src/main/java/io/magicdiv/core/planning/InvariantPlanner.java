package io.magicdiv.core.planning;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.analysis.MethodFacts;
import io.magicdiv.core.analysis.SiteFacts;
import io.magicdiv.core.analysis.VectorShape;
import io.magicdiv.core.arithmetic.Comparison;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Divisibility;
import io.magicdiv.core.arithmetic.Division;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.Lanes;
import io.magicdiv.core.arithmetic.Narrow;
import io.magicdiv.core.arithmetic.NumberType;
import io.magicdiv.core.arithmetic.Oversized;
import io.magicdiv.core.arithmetic.Reciprocal;
import io.magicdiv.core.arithmetic.Rounding;
import io.magicdiv.core.arithmetic.Sequence;
import io.magicdiv.core.arithmetic.Shift;
import io.magicdiv.core.arithmetic.Wide;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans a division by something that its loop leaves alone. */
final class InvariantPlanner {
  private final Situation at;
  private final Loop loop;
  private final Hoister hoister;

  /** What must be tested of each dividend because only a profile vouches for its range. */
  private final List<Condition> dividendGuards;

  InvariantPlanner(Situation at, Loop loop, Hoister hoister, List<Condition> dividendGuards) {
    this.at = at;
    this.loop = loop;
    this.hoister = hoister;
    this.dividendGuards = dividendGuards;
  }

  /** Plans the site; if {@code knownLong}, a profile stands in for the test of the trip count. */
  Decision plan(boolean knownLong) {
    SiteFacts site = at.site;
    boolean narrow = Narrow.covers(at.division, at.liveDivisor());
    boolean isInt = at.operation.type() == NumberType.INT;
    int busy = narrow ? Costs.BUSY_NARROW : isInt ? Costs.BUSY_INT : Costs.BUSY_LONG;
    Reason obstacle = at.crowding(loop, busy);
    if (obstacle == null) {
      obstacle = Hoister.obstacle(site, loop);
    }
    if (obstacle != null) {
      return obstacle;
    }
    boolean vectorisesAsItIs = narrow && site.vectorShape(loop) != null;
    Sequence vector =
        !vectorisesAsItIs
                && dividendGuards.isEmpty()
                && Hoister.shortfall(site.method(), loop, Costs.VECTOR_TRIPS) == null
            ? at.vectorSequence(loop)
            : null;
    List<Condition> tests = List.of();
    if (site.hasJitConstantDivisor()
        && !vectorisesAsItIs
        && at.operation.rounding() != Rounding.UNSIGNED) {
      tests = vector != null ? at.vectorBeatsJit(loop) : narrow ? at.jitStaysScalar(loop) : null;
    }
    if (tests == null) {
      return Reason.JIT_HANDLES_LITERAL;
    }
    if (vector != null && vector != Wide.PLAIN) {
      VectorShape shape = site.vectorShape(loop);
      int needed = shape != null && shape.reduces() ? Costs.REDUCTION_TRIPS : Costs.VECTOR_TRIPS;
      return counted(vector, Gain.VECTOR, needed, tests);
    }
    if (vector == null && at.crowding(loop, busy - at.finishingOperations()) != null) {
      return Reason.BUSY_LOOP;
    }
    Sequence sequence = at.isZeroTest() ? null : narrow ? Narrow.INSTANCE : at.scalarSequence();
    if (knownLong) {
      return hoisted(sequence, Gain.SCALAR, loop, tests);
    }
    int needed = at.division.fitsInt() ? Costs.INT_TRIPS : Costs.LONG_TRIPS;
    Gain gain = vectorisesAsItIs || vector != null ? Gain.VECTOR : Gain.SCALAR;
    return counted(
        sequence, gain, loop.alwaysRuns(site.block()) ? needed : Costs.CONDITIONAL_TRIPS, tests);
  }

  /** These lose to the scalar sequences unless the loop runs in vectors. */
  private static boolean needsVectors(@Nullable Sequence sequence) {
    return sequence instanceof Lanes || sequence instanceof Reciprocal;
  }

  private Decision counted(
      @Nullable Sequence sequence, Gain gain, int needed, List<Condition> more) {
    MethodFacts method = at.site.method();
    if (method.trips(loop, loop) == null) {
      return requireNonNull(Hoister.shortfall(method, loop, needed));
    }
    List<Loop> nest = more.isEmpty() ? Hoister.nest(at.site, loop) : List.of(loop);
    List<Condition> tests = Hoister.tripTests(method, nest, needed, needsVectors(sequence));
    for (Condition test : tests) {
      if (test.isDecided() && !test.isTrue()) {
        return Reason.SHORT_LOOP;
      }
    }
    tests.addAll(more);
    return hoisted(sequence, gain, nest.get(nest.size() - 1), tests);
  }

  private Decision hoisted(
      @Nullable Sequence sequence, Gain gain, Loop before, List<Condition> entryTests) {
    NumberType type = at.operation.type();
    Expr divisor = requireNonNull(at.site.divisorBefore(before)).to(type);
    List<Condition> divisorTests =
        sequence == null
            ? Divisibility.divisorTests(divisor)
            : at.division.generalDivisor(sequence, divisor);
    Hoist hoist = hoister.guess(at.site, before, entryTests, divisorTests);
    return hoist == null
        ? Reason.METHOD_TOO_LARGE
        : at.plan(Form.HOISTED, sequence, gain, arms(sequence, hoist), hoist);
  }

  /**
   * Inlining may turn the divisor into a constant. The arms beside the general one match what the
   * JIT would then have made of the original instruction.
   */
  private List<Arm> arms(@Nullable Sequence sequence, Hoist hoist) {
    Expr live = at.liveDivisor();
    Expr guess = hoist.guess();
    List<Condition> ready = List.of(hoist.isReady());
    List<Condition> guards = new ArrayList<>(ready);
    guards.add(new Condition(live, Comparison.EQUAL, guess));
    guards.addAll(dividendGuards);
    Division proven =
        new Division(at.operation.rounding(), at.operation.type(), at.site.dividendRange());

    List<Arm> arms = new ArrayList<>();
    if (at.operation.rounding() == Rounding.TRUNCATE && sequence instanceof Narrow) {
      arms.add(Arm.of(at.site, ready, proven, Oversized.INSTANCE, live));
    }
    arms.add(
        at.arm(
            guards,
            sequence,
            needsVectors(sequence) ? guess.plus(hoist.hiddenZero().to(guess.type())) : guess));
    arms.add(
        Arm.of(
            at.site,
            List.of(hoist.isReady(), Shift.appliesTo(live)),
            proven,
            Shift.INSTANCE,
            live));
    return arms;
  }
}
