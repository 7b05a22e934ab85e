package io.magicdiv.examples;

import java.time.Duration;

/** Repeats a job for a fixed time, so that the JIT settles, and reports the fastest repetition. */
final class Timing {
  private static final Duration BUDGET = Duration.ofMillis(1500);

  private Timing() {}

  static void repeat(Runnable job) {
    long best = Long.MAX_VALUE;
    long deadline = System.nanoTime() + BUDGET.toNanos();
    for (int round = 0; round < 12 || System.nanoTime() - deadline < 0; round++) {
      long start = System.nanoTime();
      job.run();
      best = Math.min(best, System.nanoTime() - start);
    }
    System.err.println("best time in ns: " + best);
  }

  /** Returns the first argument, or a default that the compilers cannot take for a constant. */
  static int argument(String[] args, String fallback) {
    return Integer.parseInt(args.length > 0 ? args[0] : fallback);
  }
}
