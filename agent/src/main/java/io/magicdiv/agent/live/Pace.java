package io.magicdiv.agent.live;

/**
 * Measures this machine, in nanoseconds, on the learner's thread. Each figure is the least that has
 * been seen.
 */
final class Pace {
  private static final int DIVISIONS = 1_024;
  private static final int CLOCK_READINGS = 1_000;

  /**
   * Enough for either compiler to get to the loop. The divider sets the pace in the code of both.
   */
  private static final long MEASURING_NANOS = 3_000_000;

  private static volatile int divisor = 1_009;

  /** Keeps the JIT from discarding the work. */
  static volatile int sink;

  private static double nanos = Double.POSITIVE_INFINITY;

  private Pace() {}

  /** Returns the time between two readings of the clock. */
  static long ofClock() {
    long least = Long.MAX_VALUE;
    for (int attempt = 0; attempt < CLOCK_READINGS; attempt++) {
      long start = System.nanoTime();
      least = Math.min(least, System.nanoTime() - start);
    }
    return least;
  }

  /**
   * Lets the JIT compile the measuring loop while other work is done. The interpreter would make
   * the divider seem slow.
   */
  static void warmUp() {
    if (Double.isInfinite(nanos)) {
      ofDivider();
    }
  }

  /** Returns the time of an {@code int} division. */
  static double ofDivider() {
    long first = System.nanoTime();
    for (long start = first; start - first < MEASURING_NANOS; ) {
      sink = divide(divisor);
      long end = System.nanoTime();
      nanos = end > start ? Math.min(nanos, (double) (end - start) / DIVISIONS) : nanos;
      start = end;
    }

    return nanos;
  }

  private static int divide(int d) {
    int sum = 0;
    for (int x = Integer.MAX_VALUE - DIVISIONS; x < Integer.MAX_VALUE; x += 4) {
      sum += x / d + (x + 1) / d + (x + 2) / d + (x + 3) / d;
    }
    return sum;
  }
}
