package io.magicdiv.agent.live;

/**
 * Decides whether a kernel that counts on vectors has got them. C2 promises none, and without them
 * the kernel is about half as fast as its loop. One fast call settles it. Threads may lose each
 * other's counts, which only steer speed.
 */
final class Trial {
  /** The time in slow calls after which C2 has had its chance. */
  private static final long PATIENCE_NANOS = 250_000_000;

  private static final int MIN_SLOW_CALLS = 4;

  /** A kernel that declines this often should not cost its loop a timed call. */
  private static final int MAX_IDLE_CALLS = 1 << 14;

  private final double nanosToBeat;
  private long slowNanos;
  private int slowCalls;
  private int idleCalls;
  private volatile boolean passed;

  /** Starts a trial that asks for no more than so many nanoseconds a trip. */
  Trial(double nanosToBeat) {
    this.nanosToBeat = nanosToBeat;
  }

  /** Notes a call of the kernel, and returns whether the trial is decided. */
  boolean note(long trips, long nanos) {
    if (trips == 0) {
      idleCalls++;
    } else if ((double) nanos > nanosToBeat * (double) trips) {
      slowCalls++;
      slowNanos += nanos;
    } else {
      passed = true;
    }
    return passed || idleCalls >= MAX_IDLE_CALLS || failed();
  }

  /** Returns whether the kernel has had its chance, and was never fast. */
  boolean failed() {
    return !passed && slowCalls >= MIN_SLOW_CALLS && slowNanos >= PATIENCE_NANOS;
  }
}
