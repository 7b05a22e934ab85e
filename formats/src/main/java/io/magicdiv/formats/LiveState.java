package io.magicdiv.formats;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a live site, or a loop's kernel, has got.
 *
 * @param name as reports give it
 * @param divisors those that a specialised site is fast for
 * @param cause why a resting site divides as written, or else empty
 * @param race what its latest race measured, if it has had one
 */
public record LiveState(
    String name, List<Long> divisors, String cause, @Nullable RaceFigures race) {
  /** Ahead of time: the agent would make the site live. */
  public static final LiveState UNDER_AGENT = named("under-agent");

  /** It has not run often enough to be raced. */
  public static final LiveState COLD = named("cold");

  public static final LiveState RACING = named("racing");

  /** In check mode: the site runs all its sequences, and compares them. */
  public static final LiveState CHECKED = named("checked");

  /** A loop has a kernel, which has won its race unless this is check mode. */
  public static final LiveState BUILT = named("built");

  private static final int DIVISORS_SHOWN = 8;

  private static LiveState named(String name) {
    return new LiveState(name, List.of(), "", null);
  }

  public static LiveState specialised(List<Long> divisors) {
    return new LiveState("specialised", List.copyOf(divisors), "", null);
  }

  public static LiveState resting(String cause) {
    return new LiveState("resting", List.of(), cause, null);
  }

  public LiveState after(RaceFigures figures) {
    return new LiveState(name, divisors, cause, figures);
  }

  public String describe() {
    int hidden = Math.max(divisors.size() - DIVISORS_SHOWN, 0);
    String shown =
        divisors.isEmpty() ? "" : " for " + divisors.subList(0, divisors.size() - hidden);
    return name
        + shown
        + (hidden > 0 ? " and " + hidden + " more" : "")
        + (cause.isEmpty() ? "" : ", as " + cause)
        + (race == null ? "" : " (" + race.describe() + ")");
  }
}
