package io.magicdiv.core.planning;

import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.arithmetic.Comparison;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.High;
import io.magicdiv.core.arithmetic.Interval;
import io.magicdiv.core.arithmetic.JitConstant;
import io.magicdiv.core.arithmetic.NumberType;
import io.magicdiv.core.arithmetic.Rounding;
import io.magicdiv.core.arithmetic.Sequence;
import io.magicdiv.core.arithmetic.Shift;
import io.magicdiv.core.arithmetic.Wide;
import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.SiteProfile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    Decision specialised = specialise(loop);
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

  private Decision specialise(@Nullable Loop loop) {
    if (at.operation.type() == NumberType.INT
        && (loop == null
            || profile.meanRunLength() < 2
            || at.crowding(loop, Costs.BUSY_INT) != null)) {
      return Reason.FAST_32_BIT_DIVIDER;
    }
    List<Long> divisors = dominantDivisors();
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
      Sequence sequence = sequenceFor(narrowed, divisor);
      sequences.add(sequence);
      arms.add(narrowed.arm(guards, sequence, Expr.constant(at.operation.type(), divisor)));
    }
    Plan plan = narrowed.plan(Form.PROFILED, sequences.get(0), Gain.SCALAR, arms, null);
    plan.facts().add("recorded divisors " + divisors);
    return plan;
  }

  private static Sequence sequenceFor(Situation at, long divisor) {
    if (Long.bitCount(divisor) == 1) {
      return Shift.INSTANCE;
    }
    if (at.division.fitsInt() && at.division.isGeneralDivisor(Wide.PLAIN, divisor)) {
      return Wide.PLAIN;
    }
    return at.operation.rounding() == Rounding.UNSIGNED
        ? High.forRelease(at.release)
        : JitConstant.INSTANCE;
  }

  /** Two divisors in no regular order would cost a mispredicted branch for every other division. */
  private List<Long> dominantDivisors() {
    List<DivisorCount> seen = profile.divisors();
    double first = seen.isEmpty() ? 0 : profile.share(seen.get(0).count());
    double second = seen.size() < 2 ? 0 : profile.share(seen.get(1).count());
    if (first + second < Costs.DOMINANT
        || profile.share(profile.executions() - profile.irregular()) < Costs.DOMINANT) {
      return List.of();
    }
    return first >= Costs.DOMINANT
        ? List.of(seen.get(0).divisor())
        : List.of(seen.get(0).divisor(), seen.get(1).divisor());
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
