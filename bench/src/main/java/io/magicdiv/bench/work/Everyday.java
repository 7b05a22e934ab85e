package io.magicdiv.bench.work;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** Division as applications spell it: behind a getter, a helper, a lambda or a collection. */
final class Everyday {
  static final List<Work> ALL =
      List.of(
          Work.stores("getter", "`in[i] / c.width()`", s -> getter(s.ints, s.out, s.config)),
          Work.stores("helper", "`c.bucketOf(in[i])`", s -> helper(s.ints, s.out, s.config)),
          Work.stores("setAll", "`Arrays.setAll`", s -> setAll(s.ints, s.out, s.divisor)),
          Work.of("stream", "`IntStream.map`", s -> stream(s.ints, s.divisor)),
          Work.stores("buffer", "`ByteBuffer.getInt`", s -> buffer(Shared.BYTES, s.out, s.divisor)),
          Work.of("boxed", "`List<Integer>`", s -> boxed(Shared.BOXES, s.divisor)),
          Work.stores("longGetter", "`long` getter", s -> getter(s.times, s.longOut, s.config)),
          Work.of("longStream", "`LongStream.map`", s -> stream(s.times, s.config.interval())),
          Work.stores("longHelper", "`floorMod` helper", s -> helper(s.times, s.longOut, s.config)),
          Work.stores(
              "unsignedHelper",
              "unsigned `long` helper",
              s -> unsigned(s.longs, s.longOut, s.config)),
          Work.stores("hours", "`MILLISECONDS.toHours`", s -> hours(s.times, s.longOut)),
          Work.of(
              "fifty",
              "50 divisors in long runs",
              s -> sum(s.longs, 1_001 + 37 * (s.calls++ % 50))));

  /**
   * Patterns from which a live site can learn nothing, or that could set threads against each
   * other.
   */
  static final List<Work> TRAPS =
      List.of(
          Work.of(
              "random", "a helper with divisors at random", s -> scattered(s.longs, s.divisors)),
          Work.of(
                  "twoThreads",
                  "two threads with different divisors",
                  s -> sum(s.longs, s.ownDivisor))
              .onThreads(2));

  /** Settings as a program holds them. */
  record Config(int width, long interval) {
    int bucketOf(int key) {
      return key / width;
    }

    long floor(long time) {
      return time - Math.floorMod(time, interval);
    }

    long slotOf(long hash) {
      return Long.remainderUnsigned(hash, interval);
    }
  }

  private static final class Shared {
    static final int[] VALUES = new Random(1).ints(Work.LENGTH, 0, Integer.MAX_VALUE).toArray();
    static final List<Integer> BOXES = new ArrayList<>(Arrays.stream(VALUES).boxed().toList());
    static final ByteBuffer BYTES =
        ByteBuffer.allocateDirect(4 * Work.LENGTH).order(ByteOrder.nativeOrder());

    static {
      BYTES.asIntBuffer().put(VALUES);
    }
  }

  private Everyday() {}

  static void getter(int[] in, int[] out, Config config) {
    for (int i = 0; i < in.length; i++) {
      out[i] = in[i] / config.width();
    }
  }

  static void getter(long[] in, long[] out, Config config) {
    for (int i = 0; i < in.length; i++) {
      out[i] = in[i] / config.interval();
    }
  }

  static void helper(int[] in, int[] out, Config config) {
    for (int i = 0; i < in.length; i++) {
      out[i] = config.bucketOf(in[i]);
    }
  }

  static void helper(long[] in, long[] out, Config config) {
    for (int i = 0; i < in.length; i++) {
      out[i] = config.floor(in[i]);
    }
  }

  static void unsigned(long[] in, long[] out, Config config) {
    for (int i = 0; i < in.length; i++) {
      out[i] = config.slotOf(in[i]);
    }
  }

  static void setAll(int[] in, int[] out, int d) {
    Arrays.setAll(out, i -> in[i] / d);
  }

  static long stream(int[] in, int d) {
    return Arrays.stream(in).map(x -> x / d).sum();
  }

  static long stream(long[] in, long d) {
    return Arrays.stream(in).map(x -> x / d).sum();
  }

  static void buffer(ByteBuffer in, int[] out, int d) {
    for (int i = 0; i < out.length; i++) {
      out[i] = in.getInt(4 * i) / d;
    }
  }

  static int boxed(List<Integer> values, int d) {
    int sum = 0;
    for (int value : values) {
      sum += value / d;
    }
    return sum;
  }

  static void hours(long[] in, long[] out) {
    for (int i = 0; i < in.length; i++) {
      out[i] = TimeUnit.MILLISECONDS.toHours(in[i]);
    }
  }

  static long sum(long[] in, long d) {
    long sum = 0;
    for (long value : in) {
      sum += quotient(value, d);
    }
    return sum;
  }

  static long scattered(long[] in, int[] divisors) {
    long sum = 0;
    for (int i = 0; i < in.length; i++) {
      sum += quotient(in[i], divisors[i]);
    }
    return sum;
  }

  private static long quotient(long x, long d) {
    return x / d;
  }
}
