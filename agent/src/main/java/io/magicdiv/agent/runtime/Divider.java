package io.magicdiv.agent.runtime;

/**
 * One sequence for one operation. The agent writes a subclass for each that it needs, and all sites
 * with that operation share it.
 */
public abstract class Divider {
  /** Returns 0 if the sequence is right for the divisor. */
  public abstract long refusal(long d);

  public abstract long first(long d);

  public abstract long second(long d);

  public abstract long third(long d);

  /** Returns the result, given the three constants that were computed from the divisor. */
  public abstract long divide(long x, long d, long first, long second, long third);
}
