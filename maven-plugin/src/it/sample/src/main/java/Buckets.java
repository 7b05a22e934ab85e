public class Buckets {
  public static void main(String[] args) {
    int width = Integer.parseInt(args[0]);
    long[] times = new java.util.Random(1).longs(1000).toArray();
    long mismatches = 0;
    long[] buckets = buckets(times, width);
    for (int i = 0; i < times.length; i++) {
      java.math.BigInteger time = java.math.BigInteger.valueOf(times[i]);
      if (time.divide(java.math.BigInteger.valueOf(width)).longValue() != buckets[i]) {
        mismatches++;
      }
    }
    System.out.println(mismatches + " mismatches");
  }

  /** Rewriting this needs Math.multiplyHigh, and so the project's release. */
  static long[] buckets(long[] times, int width) {
    long[] buckets = new long[times.length];
    for (int i = 0; i < times.length; i++) {
      buckets[i] = times[i] / width;
    }
    return buckets;
  }
}
