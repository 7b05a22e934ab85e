package io.magicdiv.bench.work;

import java.util.List;

/** The divisor is an argument, and the only caller passes a constant, which the JIT folds. */
final class ConstantCallers {
  static final List<Work> ALL =
      List.of(
          Work.of(
              "constantDigits", "constant caller: digits", s -> allDigits(s.longs, s.outOffset)),
          Work.of(
              "constantIndex", "constant caller: three indexes", s -> index(s.ints.length, 16, 16)),
          Work.of(
              "constantLengths",
              "constant caller: mixed lengths",
              s -> mixed(s.ints, s.inOffset + 1)));

  private ConstantCallers() {}

  static long allDigits(long[] values, int count) {
    long sum = 0;
    for (long value : values) {
      sum += digits(value, count, 3);
    }
    return sum;
  }

  private static long digits(long value, int count, int radix) {
    long sum = 0;
    long rest = value;
    for (int i = 0; i < count; i++) {
      sum += rest % radix;
      rest /= radix;
    }
    return sum;
  }

  private static int index(int n, int width, int height) {
    int sum = 0;
    for (int i = 0; i < n; i++) {
      sum += i % width + i / width % height + i / (width * height);
    }
    return sum;
  }

  static int mixed(int[] in, int few) {
    int total = sum(in, 0, 200, 10);
    for (int at = 0; at < in.length; at += 4) {
      total += sum(in, at, few, 10);
    }
    return total;
  }

  private static int sum(int[] in, int from, int count, int d) {
    int sum = 0;
    for (int i = from; i < from + count; i++) {
      sum += in[i] / d;
    }
    return sum;
  }
}
