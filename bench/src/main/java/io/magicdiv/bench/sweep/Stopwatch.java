package io.magicdiv.bench.sweep;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Times both copies of each shape in one JVM, in alternating slices of a fraction of a millisecond.
 * A change of clock speed then hits both alike, which separate JVMs cannot promise.
 */
public final class Stopwatch {
  private static final int SLICES = 31;
  private static final long SLICE_NANOS = 300_000;

  /** Enough calls and trips for C2 to compile both methods of a shape, under -Xbatch. */
  private static final int WARM_UP_CALLS = 700;

  private static final long WARM_UP_NANOS = 40_000_000;

  /** A shape whose race has not ended after this long is timed as it is. */
  private static final long RACE_NANOS = 3_000_000_000L;

  /** Keeps the JIT from discarding the work. */
  static volatile long sink;

  private Stopwatch() {}

  /**
   * Prints, for each shape's number: the number, the speed-up and the rewritten nanoseconds a call.
   */
  public static void main(String[] numbers) throws ReflectiveOperationException {
    for (String number : numbers) {
      LongSupplier plain = create("plain.Shape" + number);
      LongSupplier rewritten = create("rewritten.Shape" + number);
      if (plain.getAsLong() != rewritten.getAsLong()) {
        throw new AssertionError("shape " + number + " gives different results");
      }
      time(plain, WARM_UP_CALLS);
      time(rewritten, WARM_UP_CALLS);
      awaitVerdict(rewritten);
      // Short loops reach C2 through the number of calls, long ones through their trips.
      Timing timing = measure(plain, rewritten);
      System.out.println(number + " " + timing.ratio + " " + timing.nanos);
    }
  }

  private record Timing(double ratio, long nanos) {}

  private static Timing measure(LongSupplier plain, LongSupplier rewritten) {
    for (long spent = 0; spent < WARM_UP_NANOS; ) {
      spent += time(plain, 100) + time(rewritten, 100);
    }
    int calls = (int) Math.max(1, SLICE_NANOS * 10 / time(plain, 10));
    double[] ratios = new double[SLICES];
    long best = Long.MAX_VALUE;
    for (int slice = 0; slice < SLICES; slice++) {
      long before = time(plain, calls);
      long after = time(rewritten, calls);
      ratios[slice] = (double) before / (double) after;
      best = Math.min(best, after);
    }
    Arrays.sort(ratios);
    return new Timing(ratios[SLICES / 2], best / calls);
  }

  private static LongSupplier create(String name) throws ReflectiveOperationException {
    return Class.forName(name).asSubclass(LongSupplier.class).getConstructor().newInstance();
  }

  private static long time(LongSupplier shape, int calls) {
    long sum = 0;
    long start = System.nanoTime();
    for (int call = 0; call < calls; call++) {
      sum += shape.getAsLong();
    }
    long elapsed = System.nanoTime() - start;
    sink = sum;
    return elapsed;
  }

  /** The agent's thread waits without a time limit once it has no race left. */
  private static void awaitVerdict(LongSupplier shape) {
    List<Thread> agent =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().equals("magicdiv"))
            .toList();
    long spent = 0;
    while (spent < WARM_UP_NANOS
        || spent < RACE_NANOS
            && agent.stream().anyMatch(thread -> thread.getState() != Thread.State.WAITING)) {
      spent += time(shape, 100);
    }
  }
}
