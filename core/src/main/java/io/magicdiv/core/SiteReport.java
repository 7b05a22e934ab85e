package io.magicdiv.core;

import io.magicdiv.core.planning.Form;
import io.magicdiv.core.planning.Gain;
import io.magicdiv.core.planning.Reason;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was decided for one division. Exactly one of {@code plan} and {@code reason} is set.
 *
 * @param line the source line, or 0 if the class has no line numbers
 * @param divisor where the divisor comes from, in words
 * @param profile what a training run recorded here
 * @param staleProfile whether the method was recorded, but with other code
 * @param liveNumber the number of the live site that divides where the plan, if any, does not
 */
public record SiteReport(
    SiteKey key,
    int line,
    String operation,
    String divisor,
    @Nullable Summary plan,
    @Nullable Reason reason,
    @Nullable SiteProfile profile,
    boolean staleProfile,
    int liveNumber) {

  /** The live number of a site that is not live. */
  public static final int NOT_LIVE = -1;

  /** The live number, ahead of time, of a site that the agent would make live. */
  public static final int WOULD_BE_LIVE = -2;

  private static final Summary LIVE = new Summary(Form.LIVE, "learned", Gain.SCALAR, List.of());

  /** A plan, without its code. */
  public record Summary(Form form, String sequence, Gain gain, List<String> facts) {
    public String describe() {
      String name = form.id() + " " + sequence;
      return facts.isEmpty() ? name : name + " (" + String.join("; ", facts) + ")";
    }
  }

  /** Returns the class, the method and, if it is known, the line. */
  public String place() {
    return key.className() + "." + key.methodName() + (line > 0 ? ":" + line : "");
  }

  /** Returns this report with its plan, if it has one, given up for the reason. */
  SiteReport vetoed(Reason veto) {
    return plan == null ? this : with(null, veto, liveNumber);
  }

  SiteReport madeLive(int number) {
    return number < 0 || plan != null ? with(plan, reason, number) : with(LIVE, null, number);
  }

  /** Returns this report with the reason why it is not live, unless it has a plan. */
  SiteReport notLive(Reason obstacle) {
    return plan != null ? this : with(null, obstacle, NOT_LIVE);
  }

  private SiteReport with(@Nullable Summary newPlan, @Nullable Reason newReason, int number) {
    return new SiteReport(
        key, line, operation, divisor, newPlan, newReason, profile, staleProfile, number);
  }
}
