package io.magicdiv.core.planning;

import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.analysis.SiteFacts;
import io.magicdiv.core.arithmetic.Floating;
import io.magicdiv.core.arithmetic.Rounding;
import io.magicdiv.core.arithmetic.Sequence;
import java.util.List;

/** Plans a division whose divisor changes on each trip, so that there is no magic to hoist. */
final class VaryingPlanner {
  private VaryingPlanner() {}

  /**
   * The floating-point divider starts divisions more often than the integer one but finishes each
   * later, so it wins only where many independent divisions follow each other closely.
   */
  static Decision plan(Situation at, Loop loop) {
    SiteFacts site = at.site;
    Rounding rounding = at.operation.rounding();
    boolean pays =
        (rounding == Rounding.TRUNCATE || rounding == Rounding.UNSIGNED)
            && at.target.architecture() == Architecture.X86_64
            && at.release >= 8
            && !site.method().body(loop).hasCalls()
            && at.crowding(loop, Costs.BUSY_FLOATING) == null
            && site.method().isCounted(loop)
            && Hoister.shortfall(site.method(), loop, Costs.INT_TRIPS) != Reason.SHORT_LOOP
            && site.divisorFollowsTrips(loop)
            && !site.isCarried(loop);
    if (!pays) {
      return Reason.DIVISOR_VARIES;
    }
    Sequence sequence = Floating.forOperands(at.division, site.divisorRange());
    Arm arm = at.arm(List.of(), sequence, at.liveDivisor());
    return at.plan(Form.VARYING, sequence, Gain.SMALL, List.of(arm), null);
  }
}
