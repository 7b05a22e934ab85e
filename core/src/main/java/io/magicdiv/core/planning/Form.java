package io.magicdiv.core.planning;

import java.util.Locale;

/** Where a site's constants come from. */
public enum Form {
  /** From a literal divisor, when the class is rewritten. */
  LITERAL,
  /** From the divisor's value in front of the loop. */
  HOISTED,
  /** There are none: the divisor varies. */
  VARYING,
  /** From the divisors that a training run saw. */
  PROFILED,
  /** From the divisors that the agent sees as the program runs. */
  LIVE;

  /** Returns the name that reports use. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
