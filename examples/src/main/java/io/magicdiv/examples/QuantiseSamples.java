package io.magicdiv.examples;

import java.util.Arrays;

/** Rounds 16-bit audio samples towards zero, to multiples of the argument. */
public final class QuantiseSamples {
  private QuantiseSamples() {}

  public static void main(String[] args) {
    int step = Timing.argument(args, "100");
    short[] samples = new short[100_000];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (short) (30_000 * StrictMath.sin(i * 0.0627));
    }
    short[] coarse = new short[samples.length];
    Timing.repeat(samples.length, () -> quantise(samples, step, coarse));
    System.out.println("checksum of the samples: " + Arrays.hashCode(coarse));
  }

  private static void quantise(short[] samples, int step, short[] coarse) {
    for (int i = 0; i < samples.length; i++) {
      coarse[i] = (short) (samples[i] / step * step);
    }
  }
}
