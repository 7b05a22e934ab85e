package io.magicdiv.superopt;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The inputs on which a program must be right: the bit patterns from min to max, as ints. */
public record Domain(int min, int max, boolean floats) {
  public Domain {
    if (min > max) {
      throw new IllegalArgumentException("the range is empty");
    }
  }

  /** Returns every int, or every positive normal float. */
  public static Domain standard(boolean floats) {
    return floats
        ? new Domain(
            Float.floatToIntBits(Float.MIN_NORMAL), Float.floatToIntBits(Float.MAX_VALUE), true)
        : new Domain(Integer.MIN_VALUE, Integer.MAX_VALUE, false);
  }

  /** Parses {@code MIN..MAX}: two ints, or two floats of one sign. */
  public static Domain parse(String text, boolean floats) {
    String[] ends = text.split("\\.\\.", -1);
    if (ends.length != 2) {
      throw new IllegalArgumentException("'" + text + "' is not a range, such as 0..255");
    }
    if (!floats) {
      return new Domain(parseInt(ends[0]), parseInt(ends[1]), false);
    }
    int low = Float.floatToIntBits(Float.parseFloat(ends[0]));
    int high = Float.floatToIntBits(Float.parseFloat(ends[1]));
    if ((low ^ high) < 0) {
      throw new IllegalArgumentException("the ends of a float range must have one sign");
    }
    return low < 0 ? new Domain(high, low, true) : new Domain(low, high, true);
  }

  /** Parses an int as Java writes it, in decimal or hexadecimal. */
  public static int parseInt(String text) {
    String digits = text.strip().replace("_", "");
    try {
      return digits.startsWith("0x")
          ? Integer.parseUnsignedInt(digits.substring(2), 16)
          : Integer.parseInt(digits);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("'" + text + "' is not an int", e);
    }
  }

  long size() {
    return (long) max - min + 1;
  }

  boolean contains(int x) {
    return min <= x && x <= max;
  }

  /**
   * Returns distinct inputs: first the edges and the given values' neighbours, then random ones
   * with runs of equal bits at either end, which tell programs apart better than uniform ones.
   */
  int[] sample(int count, List<Integer> notable) {
    SplittableRandom random = new SplittableRandom(1);
    IntStream edges =
        IntStream.of(min, max, 0, 1, -1, 2, 3, min + 1, max - 1, 0x3F800000, 0x40000000);
    IntStream near =
        notable.stream().limit(count / 8).flatMapToInt(value -> IntStream.of(value - 1, value));
    IntStream others = IntStream.generate(() -> any(random)).limit(64L * count);
    return Stream.of(edges, near, others)
        .flatMapToInt(stream -> stream)
        .filter(this::contains)
        .distinct()
        .limit(count)
        .toArray();
  }

  private int any(SplittableRandom random) {
    int x = (int) (min + random.nextLong(size()));
    int count = random.nextInt(32);
    return switch (random.nextInt(6)) {
      case 0 -> x >> count << count;
      case 1 -> x | (1 << count) - 1;
      case 2 -> floats ? x & -1 << 23 : x >> count;
      case 3 -> floats ? x : 1 << count;
      default -> x;
    };
  }

  @Override
  public String toString() {
    return floats ? Float.intBitsToFloat(min) + ".." + Float.intBitsToFloat(max) : min + ".." + max;
  }
}
