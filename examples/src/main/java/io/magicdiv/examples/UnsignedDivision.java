package io.magicdiv.examples;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Divides 8,388,608 unsigned ints by the argument. */
public final class UnsignedDivision {
  private UnsignedDivision() {}

  public static void main(String[] args) {
    int divisor = Timing.argument(args, "7");
    int[] values = new SplittableRandom(1).ints(8_388_608).toArray();
    int[] quotients = new int[values.length];
    Timing.repeat(values.length, () -> divide(values, divisor, quotients));
    System.out.println("checksum of the quotients: " + Arrays.hashCode(quotients));
  }

  private static void divide(int[] values, int divisor, int[] quotients) {
    for (int i = 0; i < values.length; i++) {
      quotients[i] = Integer.divideUnsigned(values[i], divisor);
    }
  }
}
