package io.magicdiv.core.strategy;

import java.util.Locale;

/** Where a site's constants come from. */
public enum Form {
  /** From a literal divisor, when the class is rewritten. */
  LITERAL,
  /** From the divisor's value in front of the loop. */
  HOISTED,
  /** A kernel has them, and runs most of the loop's trips. */
  KERNEL,

  /** From the divisors that a training run saw. */
  PROFILED,
  /** From the divisors that the agent sees as the program runs. */
  LIVE;

  /** Returns the name that reports use. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
