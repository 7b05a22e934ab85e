package io.magicdiv.bench.sweep;

/**
 * A loop to time.
 *
 * @param loop Java source that may use the arrays, n, the divisors d, e and ld, and the sums s and
 *     ls
 * @param trips the value of n
 * @param divisor the value of d and ld
 * @param folded whether the caller passes the divisor as a constant, which inlining exposes
 */
public record Shape(String loop, int trips, int divisor, boolean folded) {
  private static final String PARAMETERS =
      "int[] a, int[] b, int[] o, long[] la, long[] lo, byte[] ba, byte[] bo, short[] sa, short[] so, char[] ca";

  /** Returns a class that runs the loop often enough to be timed, as a {@link LongSupplier}. */
  String source(String packageName, String className) {
    int repeats = Math.max(1, 2_000 / trips);
    return """
        package %s;
        public class %s extends io.magicdiv.bench.sweep.Operands {
          static int trips = %d, divisor = %d, other = 13, zero = 0;
          static int mix(int x) { return x ^ x >>> 7; }
          static long loop(%s, int n, int d, int e, long ld, int p, int q) {
            int s = p; long ls = q; %s return s + ls;
          }
          public long getAsLong() {
            long sum = 0;
            for (int r = 0; r < %d; r++) sum += loop(a, b, o, la, lo, ba, bo, sa, so, ca, trips, DIVISOR, other, DIVISOR, r & 7, zero);
            return sum;
          }
        }
        """
        .replace("DIVISOR", folded ? Integer.toString(divisor) : "divisor")
        .formatted(
            packageName,
            className,
            trips,
            divisor,
            PARAMETERS,
            loop.replace("FOR", "for (int i = 0; i < n; i++)"),
            repeats);
  }

  @Override
  public String toString() {
    return "`%s` n=%d d=%s%d"
        .formatted(loop.replace("|", "\\|"), trips, folded ? "constant " : "", divisor);
  }
}
