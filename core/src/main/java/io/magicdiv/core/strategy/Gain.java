package io.magicdiv.core.strategy;

import java.util.Locale;

/** How much faster a site's loop should get; the greatest comes first. */
public enum Gain {
  /** Several elements are divided at once. */
  VECTOR,
  /** A multiply replaces the division. */
  SCALAR,
  /** A cheaper division, or a shorter multiply than the JIT's. */
  SMALL;

  /** Returns the name that reports use. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
