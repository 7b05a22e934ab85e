package io.magicdiv.core.planning;

import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.arithmetic.Comparison;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.Interval;
import io.magicdiv.core.arithmetic.Sequence;
import io.magicdiv.core.profile.SiteProfile;
import java.util.ArrayList;
import java.util.List;

/** Revises what static analysis decided for a site in the light of a training run. */
final class ProfilePlanner {
  private final Situation at;
  private final SiteProfile profile;
  private final Hoister hoister;

  ProfilePlanner(Situation at, SiteProfile profile, Hoister hoister) {
    this.at = at;
    this.profile = profile;
    this.hoister = hoister;
  }

  Decision revise(Decision unaided) {
    if (profile.executions() < Costs.HOT) {
      return unaided == Reason.NOT_IN_LOOP ? Reason.COLD : unaided;
    }
    if (unaided == Reason.JIT_HANDLES_LITERAL
        || unaided == Reason.COMPUTED_ONCE
        || at.site.hasJitConstantDivisor()) {
      return unaided;
    }
    Loop loop = at.site.loop();
    boolean hoisted = unaided instanceof Plan plan && plan.form() == Form.HOISTED;
    if (hoisted
        && (isNested(unaided)
            || profile.shareInRunsOf(Costs.INT_TRIPS) >= 0.05
            || profile.meanRunLength() >= Costs.INT_TRIPS)) {
      return unaided;
    }
    boolean lackedTrips = unaided == Reason.UNCOUNTED_LOOP || unaided == Reason.TRIPS_UNAVAILABLE;
    if (loop != null && lackedTrips && profile.meanRunLength() >= Costs.LONG_TRIPS) {
      return new InvariantPlanner(narrowed(), loop, hoister, dividendGuards()).plan(true);
    }
    Decision specialised = specialise();
    if (specialised instanceof Plan) {
      return specialised;
    }
    return hoisted ? Reason.SHORT_LOOP : unaided instanceof Plan ? unaided : specialised;
  }

  /** The profile counts trips of the innermost loop, which say little of a whole nest. */
  private boolean isNested(Decision decision) {
    return decision instanceof Plan plan
        && plan.hoist() != null
        && plan.hoist().loop() != at.site.loop();
  }

  private Decision specialise() {
    List<Long> divisors = profile.mix().dominant();

    if (divisors.isEmpty()) {
      return Reason.MANY_DIVISORS;
    }
    Situation narrowed = narrowed();
    List<Arm> arms = new ArrayList<>();
    List<Sequence> sequences = new ArrayList<>();
    for (long divisor : divisors) {
      if (divisor <= 0 || at.operation.divisorType().wrap(divisor) != divisor) {
        return Reason.DIVISOR_NOT_POSITIVE;
      }
      List<Condition> guards = new ArrayList<>();
      guards.add(Condition.of(at.liveDivisor(), Comparison.EQUAL, divisor));
      guards.addAll(dividendGuards());
      Sequence sequence = narrowed.division.sequenceForConstant(divisor, at.release);
      sequences.add(sequence);
      arms.add(narrowed.arm(guards, sequence, Expr.constant(at.operation.type(), divisor)));
    }
    Plan plan = narrowed.plan(Form.PROFILED, sequences.get(0), Gain.SCALAR, arms, null);
    plan.facts().add("recorded divisors " + divisors);
    return plan;
  }

  /** A {@code long} that never needed 31 bits can take the 32-bit sequences, with no sign step. */
  private boolean guardsDividend() {
    return !at.division.fitsInt()
        && !profile.negativeDividends()
        && profile.dividendBits() <= 28
        && !profile.divisors().isEmpty()
        && profile.divisors().get(0).divisor() >>> 31 == 0;
  }

  private Situation narrowed() {
    return guardsDividend()
        ? new Situation(at.site, at.target, at.release, new Interval(0, Integer.MAX_VALUE))
        : at;
  }

  private List<Condition> dividendGuards() {
    return guardsDividend()
        ? List.of(Condition.of(Arm.dividend(at.operation).ushr(31), Comparison.EQUAL, 0))
        : List.of();
  }
}
