package lib;

public class Buckets {
  /** Rewriting this needs Math.multiplyHigh, and so the project's release. */
  public static long[] of(long[] times, int width) {
    long[] buckets = new long[times.length];
    for (int i = 0; i < times.length; i++) {
      buckets[i] = times[i] / width;
    }
    return buckets;
  }
}
