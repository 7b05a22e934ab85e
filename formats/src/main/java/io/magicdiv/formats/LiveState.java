package io.magicdiv.formats;

import java.util.List;

/**
 * How far a live site, or a loop's kernel, has got.
 *
 * @param name as reports give it
 * @param divisors those that a specialised site is fast for
 * @param cause why a resting site divides as written, or else empty
 */
public record LiveState(String name, List<Long> divisors, String cause) {
  /** Ahead of time: the agent would make the site live. */
  public static final LiveState UNDER_AGENT = new LiveState("under-agent", List.of(), "");

  /** The site has not run often enough to learn anything. */
  public static final LiveState COLD = new LiveState("cold", List.of(), "");

  /** A loop has its kernel. */
  public static final LiveState BUILT = new LiveState("built", List.of(), "");

  private static final int DIVISORS_SHOWN = 8;

  public static LiveState specialised(List<Long> divisors) {
    return new LiveState("specialised", List.copyOf(divisors), "");
  }

  public static LiveState resting(String cause) {
    return new LiveState("resting", List.of(), cause);
  }

  public String describe() {
    int hidden = Math.max(divisors.size() - DIVISORS_SHOWN, 0);
    String shown =
        divisors.isEmpty() ? "" : " for " + divisors.subList(0, divisors.size() - hidden);
    return name
        + shown
        + (hidden > 0 ? " and " + hidden + " more" : "")
        + (cause.isEmpty() ? "" : ", as " + cause);
  }
}
