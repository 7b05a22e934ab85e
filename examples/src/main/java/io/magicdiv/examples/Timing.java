package io.magicdiv.examples;

/** Repeats a job, and reports the fastest repetition. */
final class Timing {
  /** About two seconds of divisions. */
  private static final int ELEMENTS = 1_000_000_000;

  private Timing() {}

  /**
   * Runs a job that handles so many elements. The amount of work is fixed, so that a faster run
   * ends sooner.
   */
  static void repeat(int elements, Runnable job) {
    long best = Long.MAX_VALUE;
    for (int round = 0; round < ELEMENTS / elements; round++) {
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
