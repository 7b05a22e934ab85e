package io.magicdiv.core.strategy;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.core.scan.MethodScan;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.target.Costs;
import io.magicdiv.core.target.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compares the divisor with those that a training run saw, and divides by them as literals. */
public record ProfileStrategy(Target target, Map<SiteFacts, SiteProfile> profiles)
    implements Strategy {
  /** Dividends that stayed this narrow in training are unlikely to pass 31 bits later. */
  private static final int NARROW_BITS = 28;

  /** Returns why a literal divisor is unlikely to help a division, or null. */
  public static @Nullable Reason hiddenDivider(MethodScan method, int division) {
    return method.tableIndexes().get(division)
        ? Reason.TABLE_INDEX
        : method.modularProducts().get(division) ? Reason.MODULAR_PRODUCT : null;
  }

  @Override
  public @Nullable Proposal propose(SiteFacts site) {
    SiteProfile profile = profiles.get(site);
    Loop loop = site.loop();
    if (profile == null
        || site.literalDivisor() != null
        || site.hasJitConstantDivisor()
        || loop != null && site.isDivisorInvariant(loop) && site.isDividendInvariant(loop)) {
      return null;
    }
    if (profile.executions() < Costs.HOT) {
      return loop == null ? Reason.COLD : null;
    }
    List<Long> divisors = profile.mix().dominant();
    if (divisors.isEmpty()) {
      return Reason.MANY_DIVISORS;
    }
    DivisionKind operation = site.operation();
    // A long that never needed 31 bits can take the 32-bit sequences, with no sign step.
    boolean narrowed =
        !site.division().fitsInt()
            && !profile.negativeDividends()
            && profile.dividendBits() <= NARROW_BITS
            && Collections.max(divisors) <= Integer.MAX_VALUE;
    Division division =
        narrowed
            ? new Division(
                operation.rounding(), operation.type(), new Interval(0, Integer.MAX_VALUE))
            : site.division();
    List<Arm> arms = new ArrayList<>();
    for (long divisor : divisors) {
      if (divisor <= 0 || operation.divisorType().wrap(divisor) != divisor) {
        return Reason.DIVISOR_NOT_POSITIVE;
      }
      // From a plain comparison C2 would learn the divisor, and fold the ScalarGuard of a later
      // site.
      Expr difference = Arm.divisor(operation).xor(Expr.constant(operation.divisorType(), divisor));
      List<Condition> guards =
          new ArrayList<>(List.of(Condition.of(difference, Comparison.EQUAL, 0)));
      if (narrowed) {
        guards.add(Condition.of(Arm.dividend(operation).ushr(31), Comparison.EQUAL, 0));
      }
      arms.add(
          Arm.of(
              site,
              guards,
              division,
              division.sequenceForConstant(divisor, target.library()),
              Expr.constant(operation.type(), divisor)));
    }
    PlanSummary summary =
        PlanSummary.of(
            site,
            Form.PROFILED,
            division.sequenceForConstant(divisors.get(0), target.library()),
            Gain.SCALAR,
            List.of("recorded divisors " + divisors));
    double saving = TripCosts.withDivider(site, 0) - TripCosts.withArm(arms.get(0), 0);
    return new SitePlan(site, summary, arms, null, Costs.TRUST_IN_PROFILE * saving);
  }
}
