package io.magicdiv.core.strategy;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.kernel.KernelSequences;
import io.magicdiv.core.loop.Guess;
import io.magicdiv.core.loop.LoopGuesses;
import io.magicdiv.core.loop.MethodFacts;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.loop.Trips;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.core.sequence.Divisibility;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.sequence.Narrow;
import io.magicdiv.core.sequence.Oversized;
import io.magicdiv.core.sequence.Sequence;
import io.magicdiv.core.sequence.Shift;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.target.Costs;
import io.magicdiv.core.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Prepares the magic in front of a loop that seems to leave its divisor alone.
 *
 * @param checked whether results are checked, so that even the shortest loop should use the plan
 */
public record HoistStrategy(Target target, Map<SiteFacts, SiteProfile> profiles, boolean checked)
    implements Strategy {
  /** Each level adds to the test of the trip count. */
  private static final int MAX_NEST = 4;

  /** A loop is worth preparing if this share of its divisions are in long runs. */
  private static final double SOME = 0.05;

  @Override
  public @Nullable Proposal propose(SiteFacts site) {
    Loop loop = site.loop();
    if (site.literalDivisor() != null) {
      return null;
    }
    Reason obstacle = loop == null ? Reason.NOT_IN_LOOP : obstacle(site, loop);
    if (loop == null || obstacle != null) {
      return obstacle;
    }
    Sequence sequence = sequence(site, loop);
    MethodFacts method = site.method();
    SiteProfile profile = profiles.get(site);
    SiteProfile hot = profile != null && profile.executions() >= Costs.HOT ? profile : null;
    if (method.trips(loop, loop) == null) {
      boolean knownLong = hot != null && hot.meanRunLength() >= Costs.LONG_TRIPS;
      return knownLong
          ? plan(site, sequence, loop, List.of())
          : method.isCounted(loop) ? Reason.TRIPS_UNAVAILABLE : Reason.UNCOUNTED_LOOP;
    }
    List<Loop> nest = nest(site, loop);
    List<Condition> tests =
        tripTests(
            method,
            nest,
            !loop.alwaysRuns(site.block())
                ? Costs.CONDITIONAL_TRIPS
                : site.division().fitsInt() ? Costs.INT_TRIPS : Costs.LONG_TRIPS);
    // The profile counts trips of the innermost loop, which say little of a whole nest.
    boolean isShort =
        hot != null
            && nest.size() == 1
            && hot.shareInRunsOf(Costs.INT_TRIPS) < SOME
            && hot.meanRunLength() < Costs.INT_TRIPS;
    for (Condition test : tests) {
      isShort |= test.isDecided() && !test.isTrue();
    }
    return isShort ? Reason.SHORT_LOOP : plan(site, sequence, nest.get(nest.size() - 1), tests);
  }

  private static @Nullable Reason obstacle(SiteFacts site, Loop loop) {
    LoopGuesses body = site.method().guesses(loop);
    if (!site.isDivisorInvariant(loop)) {
      return Reason.DIVISOR_VARIES;
    } else if (site.isDividendInvariant(loop)) {
      return Reason.COMPUTED_ONCE;
    } else if (site.hasJitConstantDivisor() && site.operation().rounding() != Rounding.UNSIGNED) {
      return Reason.JIT_HANDLES_LITERAL;
    } else if (body.hasCalls() && site.operation().type() == NumberType.INT) {
      return Reason.LOOP_HAS_CALLS;
    } else if (body.hasInnerLoop()) {
      return Reason.BUSY_LOOP;
    } else if (!loop.acceptsPreheader()) {
      return Reason.LOOP_ENTRY;
    }
    return site.divisorBefore(loop) == null ? Reason.DIVISOR_UNAVAILABLE : null;
  }

  private Sequence sequence(SiteFacts site, Loop loop) {
    DivisionKind operation = site.operation();
    Division division = site.division();

    if (site.isZeroTest()
        && operation.resultType() == operation.type()
        && Divisibility.covers(division)) {
      return Divisibility.INSTANCE;
    } else if (Narrow.covers(division, Arm.divisor(operation))) {
      return Narrow.INSTANCE;
    }
    Sequence chain = site.isCarried(loop) ? KernelSequences.forChain(site) : null;
    return chain != null ? chain : division.scalarSequence(target.library());
  }

  /**
   * Returns the loops from {@code loop} outwards, as far as the divisor and the trips are known.
   */
  private static List<Loop> nest(SiteFacts site, Loop loop) {
    List<Loop> nest = new ArrayList<>(List.of(loop));
    for (Loop outer = loop.parent();
        outer != null && nest.size() < MAX_NEST;
        outer = outer.parent()) {
      boolean known =
          outer.alwaysRuns(nest.get(nest.size() - 1).header())
              && outer.acceptsPreheader()
              && site.divisorBefore(outer) != null
              && site.method().trips(outer, outer) != null;
      for (Loop inner : nest) {
        known = known && site.method().trips(inner, outer) != null;
      }
      if (!known) {
        break;
      }
      nest.add(outer);
    }
    return nest;
  }

  /**
   * Outer loops are tested first, so an inner bound is read only if the program will read it too.
   */
  private static List<Condition> tripTests(MethodFacts method, List<Loop> nest, int needed) {
    Loop outermost = nest.get(nest.size() - 1);
    Trips counted = requireNonNull(method.trips(nest.get(0), outermost));
    List<Condition> tests = new ArrayList<>();
    for (int level = nest.size() - 1; level > 0; level--) {
      Trips outer = requireNonNull(method.trips(nest.get(level), outermost));
      // An inclusive bound makes one trip at distance 0, which is too few to matter.
      tests.add(Condition.of(outer.distance(), Comparison.GREATER, 0));
      counted = counted.times(outer);
    }
    tests.add(counted.atLeast(needed));
    return tests;
  }

  /**
   * Inlining may turn the divisor into a constant. The arms beside the general one match what the
   * JIT would then have made of the original instruction.
   */
  private Proposal plan(
      SiteFacts site, Sequence sequence, Loop before, List<Condition> entryTests) {
    Division division = site.division();
    Guess early = requireNonNull(site.divisorBefore(before));
    Guess guess = new Guess(early.likelyValue().to(division.type()), early.source());
    Hoist hoist =
        new Hoist(
            guess,
            checked ? List.of() : entryTests,
            division.generalDivisor(sequence, guess.likelyValue()));
    Expr actual = Arm.divisor(site.operation());
    Condition ready = Condition.of(hoist.ready(), Comparison.NOT_EQUAL, 0);
    Arm general =
        Arm.of(
            site,
            List.of(
                ready, new Condition(actual.to(division.type()), Comparison.EQUAL, hoist.guess())),
            division,
            sequence,
            hoist.guess());
    int others = site.method().guesses(requireNonNull(site.loop())).operationsPerDivision();
    double saving =
        Costs.saving(TripCosts.withDivider(site, others), TripCosts.withArm(general, others));
    List<Arm> arms = new ArrayList<>();
    if (division.rounding() == Rounding.TRUNCATE && sequence instanceof Narrow) {
      arms.add(Arm.of(site, List.of(ready), division, Oversized.INSTANCE, actual));
    }
    arms.add(general);
    arms.add(
        Arm.of(
            site,
            List.of(ready, Shift.appliesTo(actual.to(division.type()))),
            division,
            Shift.INSTANCE,
            actual));
    return saving == 0
        ? Reason.BUSY_LOOP
        : new SitePlan(
            site,
            PlanSummary.of(site, Form.HOISTED, sequence, Gain.SCALAR, List.of()),
            arms,
            hoist,
            saving);
  }
}
