package io.magicdiv.core.planning;

import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.analysis.SiteFacts;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Floating;
import io.magicdiv.core.arithmetic.Rounding;
import io.magicdiv.core.profile.SiteProfile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plans a division whose divisor changes on each trip, so that there is no magic to hoist.
 *
 * @param checked whether results are checked at the site, which a batch would bypass
 * @param lean whether a site that has a batch must do without an arm
 */
record VaryingPlanner(Hoister hoister, boolean checked, boolean lean) {
  Decision plan(Situation at, Loop loop, @Nullable SiteProfile profile) {
    SiteFacts site = at.site;
    if (at.target.architecture() != Architecture.X86_64
        || Hoister.shortfall(site.method(), loop, Costs.INT_TRIPS) != null) {
      return Reason.DIVISOR_VARIES;
    }
    Floating sequence = Floating.forOperands(at.division, site.divisorRange());
    Batch batch = checked ? null : Batch.of(at, loop);
    boolean oneByOne =
        paysOneByOne(at, loop)
            && (!sequence.testsWidth() || usuallyFits(profile, at.operation.rounding()))
            && !(lean && batch != null);
    List<Condition> tests =
        oneByOne
            ? Hoister.tripTests(site.method(), List.of(loop), Costs.INT_TRIPS, true)
            : List.of();
    Hoist hoist = oneByOne || batch != null ? hoister.gate(site, loop, tests) : null;
    if (hoist == null) {
      return Reason.DIVISOR_VARIES;
    }
    List<Arm> arms =
        oneByOne
            ? List.of(at.arm(List.of(hoist.isReady()), sequence, at.liveDivisor()))
            : List.of();
    Plan plan = at.plan(Form.VARYING, sequence, Gain.SMALL, arms, hoist);
    return batch == null ? plan : plan.inBatches(batch);
  }

  /**
   * The floating-point divider starts divisions more often than the integer one but finishes each
   * later, so it wins only where many independent divisions follow each other closely. Multiplying
   * back for a remainder uses the gain up.
   */
  private static boolean paysOneByOne(Situation at, Loop loop) {
    Rounding rounding = at.operation.rounding();
    return (rounding == Rounding.TRUNCATE || rounding == Rounding.UNSIGNED)
        && at.needsOnlyQuotient()
        && at.release >= 8
        && !at.site.method().body(loop).hasCalls()
        && at.crowding(loop, Costs.BUSY_FLOATING) == null
        && at.site.divisorFollowsTrips(loop)
        && !at.site.isCarried(loop);
  }

  /** A test of the operands' width that mostly fails is pure loss. */
  private static boolean usuallyFits(@Nullable SiteProfile profile, Rounding rounding) {
    return profile != null
        && profile.executions() >= Costs.HOT
        && profile.dividendBits() <= Floating.DOUBLE_BITS
        && !(rounding == Rounding.UNSIGNED && profile.negativeDividends());
  }
}
