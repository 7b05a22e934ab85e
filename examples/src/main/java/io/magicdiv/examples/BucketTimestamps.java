package io.magicdiv.examples;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Counts a day's events in buckets of as many seconds as the argument says. */
public final class BucketTimestamps {
  private static final long MIDNIGHT = 1_800_057_600_000_000L;
  private static final long DAY = 86_400_000_000L;

  private BucketTimestamps() {}

  public static void main(String[] args) {
    long width = Timing.argument(args, "300") * 1_000_000L;
    long[] micros = new SplittableRandom(3).longs(100_000, MIDNIGHT, MIDNIGHT + DAY).toArray();
    int[] counts = new int[(int) (DAY / width) + 2];
    Timing.repeat(micros.length, () -> count(micros, width, counts));
    System.out.println("checksum of the counts: " + Arrays.hashCode(counts));
  }

  private static void count(long[] micros, long width, int[] counts) {
    Arrays.fill(counts, 0);
    long first = MIDNIGHT / width;
    for (long time : micros) {
      counts[(int) (time / width - first)]++;
    }
  }
}
