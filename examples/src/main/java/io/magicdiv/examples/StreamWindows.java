package io.magicdiv.examples;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Assigns events to windows in a stream. The division is in a helper, and the loop in the JDK. */
public final class StreamWindows {
  private record Windows(long millis) {
    long indexOf(long time) {
      return time / millis;
    }
  }

  private StreamWindows() {}

  public static void main(String[] args) {
    Windows windows = new Windows(Timing.argument(args, "60000"));
    long[] times = new SplittableRandom(5).longs(50_000, 0, 1L << 41).toArray();
    long[] checksum = new long[1];
    Timing.repeat(
        times.length, () -> checksum[0] = Arrays.stream(times).map(windows::indexOf).sum());
    System.out.println("checksum of the windows: " + checksum[0]);
  }
}
