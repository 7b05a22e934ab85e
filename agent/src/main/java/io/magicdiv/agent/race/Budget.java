package io.magicdiv.agent.race;

/**
 * The time that the whole JVM may lose to recompilation. Until C2 has compiled a method again, the
 * interpreter runs it, so a change of form costs its callers about that wait.
 */
final class Budget {
  /** What a program's start may spend at once. */
  static final long RESERVE_NANOS = 800_000_000;

  /** The wait that is assumed where none was seen. */
  static final long LEAST_WAIT_NANOS = 10_000_000;

  /** A longer wait is more likely for other methods that were ahead in the queue. */
  static final long LONGEST_WAIT_NANOS = 400_000_000;

  /** The share of all time by which the reserve grows back. */
  private static final double SHARE = 0.02;

  private long balance = RESERVE_NANOS;
  private long updated;

  Budget(long now) {
    updated = now;
  }

  /** Returns how long it is until a race may start. One that has started may always finish. */
  long untilAffordable(long now) {
    long earned = (long) (SHARE * (double) (now - updated));
    balance = Math.min(balance + earned, RESERVE_NANOS);
    updated += (long) ((double) earned / SHARE);
    return balance > 0 ? 0 : (long) ((double) (1 - balance) / SHARE);
  }

  void spend(long nanos) {
    balance -= nanos;
  }
}
