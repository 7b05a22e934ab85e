package io.magicdiv.bench.sweep;

import java.util.SplittableRandom;
import java.util.function.LongSupplier;

/** The arrays that all shapes use; both variants of a shape see the very same memory. */
public abstract class Operands implements LongSupplier {
  private static final int LENGTH = 200_064;
  private static final SplittableRandom RANDOM = new SplittableRandom(1);
  private static final int[] INTS = RANDOM.ints(LENGTH).toArray();
  private static final int[] POSITIVES = RANDOM.ints(LENGTH, 1, 4_000).toArray();
  private static final int[] INT_OUT = new int[LENGTH];
  private static final long[] LONGS = RANDOM.longs(LENGTH).toArray();
  private static final long[] LONG_OUT = new long[LENGTH];
  private static final byte[] BYTES = new byte[LENGTH];
  private static final byte[] BYTE_OUT = new byte[LENGTH];
  private static final short[] SHORTS = new short[LENGTH];
  private static final short[] SHORT_OUT = new short[LENGTH];
  private static final char[] CHARS = new char[LENGTH];

  static {
    for (int i = 0; i < LENGTH; i++) {
      BYTES[i] = (byte) INTS[i];
      SHORTS[i] = (short) INTS[i];
      CHARS[i] = (char) INTS[i];
    }
  }

  protected int[] a = INTS;
  protected int[] b = POSITIVES;
  protected int[] o = INT_OUT;
  protected long[] la = LONGS;
  protected long[] lo = LONG_OUT;
  protected byte[] ba = BYTES;
  protected byte[] bo = BYTE_OUT;
  protected short[] sa = SHORTS;
  protected short[] so = SHORT_OUT;
  protected char[] ca = CHARS;

  protected Operands() {}
}
