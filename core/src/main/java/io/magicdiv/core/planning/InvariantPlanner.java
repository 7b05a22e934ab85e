package io.magicdiv.core.planning;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.analysis.MethodFacts;
import io.magicdiv.core.analysis.SiteFacts;
import io.magicdiv.core.arithmetic.Comparison;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Divisibility;
import io.magicdiv.core.arithmetic.Division;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.Narrow;
import io.magicdiv.core.arithmetic.NumberType;
import io.magicdiv.core.arithmetic.Rounding;
import io.magicdiv.core.arithmetic.Sequence;
import io.magicdiv.core.arithmetic.Shift;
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
    Reason obstacle =
        at.crowding(loop, narrow ? Costs.BUSY_NARROW : isInt ? Costs.BUSY_INT : Costs.BUSY_LONG);
    if (obstacle == null) {
      obstacle = Hoister.obstacle(site, loop);
    }
    if (obstacle != null) {
      return obstacle;
    }
    if (!narrow
        && dividendGuards.isEmpty()
        && Hoister.shortfall(site.method(), loop, Costs.VECTOR_TRIPS) == null) {
      Sequence vector = at.vectorSequence(loop);
      if (vector != null) {
        return counted(vector, Gain.VECTOR, Costs.VECTOR_TRIPS, true);
      }
    }
    if (site.hasJitConstantDivisor() && !narrow && at.operation.rounding() != Rounding.UNSIGNED) {
      return Reason.JIT_HANDLES_LITERAL;
    }
    Sequence sequence = at.isZeroTest() ? null : narrow ? Narrow.INSTANCE : at.scalarSequence();
    if (knownLong) {
      return hoisted(sequence, Gain.SCALAR, loop, List.of());
    }
    int needed = at.division.fitsInt() ? Costs.INT_TRIPS : Costs.LONG_TRIPS;
    Gain gain = narrow && site.vectorShape(loop) != null ? Gain.VECTOR : Gain.SCALAR;
    return counted(
        sequence, gain, loop.alwaysRuns(site.block()) ? needed : Costs.CONDITIONAL_TRIPS, false);
  }

  private Decision counted(@Nullable Sequence sequence, Gain gain, int needed, boolean perEntry) {
    MethodFacts method = at.site.method();
    if (method.trips(loop, loop) == null) {
      return requireNonNull(Hoister.shortfall(method, loop, needed));
    }
    List<Loop> nest = Hoister.nest(at.site, loop);
    List<Condition> tests = Hoister.tripTests(method, nest, needed, perEntry);
    for (Condition test : tests) {
      if (test.isDecided() && !test.isTrue()) {
        return Reason.SHORT_LOOP;
      }
    }
    return hoisted(sequence, gain, nest.get(nest.size() - 1), tests);
  }

  private Decision hoisted(
      @Nullable Sequence sequence, Gain gain, Loop before, List<Condition> tripTests) {
    NumberType type = at.operation.type();
    Expr divisor = requireNonNull(at.site.divisorBefore(before)).to(type);
    List<Condition> divisorTests =
        sequence == null
            ? Divisibility.divisorTests(divisor)
            : at.division.generalDivisor(sequence, divisor);
    Hoist hoist = hoister.hoist(at.site, before, tripTests, divisorTests);
    if (hoist == null) {
      return Reason.METHOD_TOO_LARGE;
    }
    Expr live = at.liveDivisor();
    List<Condition> guards = new ArrayList<>();
    guards.add(new Condition(live, Comparison.EQUAL, hoist.guess()));
    guards.addAll(dividendGuards);
    // This arm reads the divisor itself, so it folds to a plain shift if inlining makes that
    // constant.
    Division proven = new Division(at.operation.rounding(), type, at.site.dividendRange());
    Arm shift = Arm.of(at.site, List.of(Shift.appliesTo(live)), proven, Shift.INSTANCE, live);
    List<Arm> arms = List.of(at.arm(guards, sequence, hoist.guess()), shift);
    return at.plan(Form.HOISTED, sequence, gain, arms, hoist);
  }
}
