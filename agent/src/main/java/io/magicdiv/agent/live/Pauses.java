package io.magicdiv.agent.live;

/**
 * The pauses between a site's looks. Each look makes the JIT compile its callers again, so they
 * grow eightfold.
 */
final class Pauses {
  private static final long FIRST_MILLIS = 1_000;

  private long millis = FIRST_MILLIS;

  long next() {
    long pause = millis;
    millis = Math.min(8 * pause, Integer.MAX_VALUE);
    return pause;
  }

  void reset() {
    millis = FIRST_MILLIS;
  }
}
