package io.magicdiv.core;

import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.core.strategy.Form;
import io.magicdiv.core.strategy.Gain;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.strategy.Reason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was decided for one division. Exactly one of {@code plan} and {@code reason} is set.
 *
 * @param line the source line, or 0 if the class has no line numbers
 * @param divisor where the divisor comes from, in words
 * @param profile what a training run recorded here
 * @param staleProfile whether the method was recorded, but with other code
 */
public record SiteReport(
    SiteKey key,
    int line,
    String operation,
    String divisor,
    @Nullable PlanSummary plan,
    @Nullable Reason reason,
    @Nullable SiteProfile profile,
    boolean staleProfile,
    Hooks hooks) {
  /** In place of a number: the site or the loop does not call the agent. */
  public static final int NONE = -1;

  /** In place of a number, ahead of time: under the agent it would. */
  public static final int UNDER_AGENT = -2;

  /**
   * How a division reaches the agent.
   *
   * @param site the number of the live site that divides where the plan, if any, does not
   * @param loop the number of the loop around it, whose kernels the agent races if it runs long
   * @param loopObstacle why the loop around it has no hook, in words; or else empty
   */
  public record Hooks(int site, int loop, String loopObstacle) {
    public static final Hooks ABSENT = new Hooks(NONE, NONE, "");
  }

  /** Returns the class, the method and, if it is known, the line. */
  public String place() {
    return key.className() + "." + key.methodName() + (line > 0 ? ":" + line : "");
  }

  public int liveNumber() {
    return hooks.site();
  }

  public int loopNumber() {
    return hooks.loop();
  }

  public SiteReport withPlan(PlanSummary newPlan) {
    return with(newPlan, null, hooks);
  }

  SiteReport withReason(Reason newReason) {
    return with(null, newReason, hooks);
  }

  SiteReport withHooks(Hooks given) {
    SiteReport hooked = with(plan, reason, given);
    if (plan != null || given.site() < 0 && given.loop() < 0) {
      return hooked;
    }
    return hooked.withPlan(
        given.site() >= 0
            ? new PlanSummary(Form.LIVE, "learned", Gain.SCALAR, List.of())
            : new PlanSummary(Form.KERNEL, "deferred", Gain.SMALL, List.of()));
  }

  private SiteReport with(
      @Nullable PlanSummary newPlan, @Nullable Reason newReason, Hooks newHooks) {
    return new SiteReport(
        key, line, operation, divisor, newPlan, newReason, profile, staleProfile, newHooks);
  }
}
