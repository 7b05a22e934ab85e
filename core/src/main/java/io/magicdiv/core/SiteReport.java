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
 */
public record SiteReport(
    SiteKey key,
    int line,
    String operation,
    String divisor,
    @Nullable Summary plan,
    @Nullable Reason reason,
    @Nullable SiteProfile profile,
    boolean staleProfile) {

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
    return plan == null
        ? this
        : new SiteReport(key, line, operation, divisor, null, veto, profile, staleProfile);
  }
}
