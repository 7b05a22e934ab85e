package io.magicdiv.bench.work;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Seeded operands. The fields are not final, so that no compiler takes one for a constant. */
public final class Data {
  private static final AtomicInteger CREATED = new AtomicInteger();

  int divisor = 1009;
  int prime = 1_000_003;
  int calls;
  long ownDivisor = 1_001 + 2L * CREATED.getAndIncrement();
  Everyday.Config config = new Everyday.Config(1009, 3_600_000);
  int inOffset = 3;
  int outOffset = 8;
  long longDivisor = 1_000_000_007L;
  long hugeDivisor = 86_400_000_000L;
  int[] ints;
  int[] naturals;
  int[] divisors;
  int[] out;
  int[] out2;
  int[] table;
  long[] longs;
  long[] times;
  long[] residues;
  long[] longOut;
  byte[] bytes;
  byte[] byteOut;
  short[] shorts;
  short[] shortOut;

  /**
   * Creates arrays; past a million elements only the {@code int} input and output are that long.
   */
  public Data(int length) {
    SplittableRandom random = new SplittableRandom(1);
    int small = length > 1_000_000 ? 0 : length;
    ints = random.ints(length).toArray();
    out = new int[length];
    naturals = random.ints(small, 0, 1_000_000).toArray();
    divisors = random.ints(small, 1, 100_000).toArray();
    out2 = new int[small];
    table = random.ints(divisor).toArray();
    longs = random.longs(small).toArray();
    residues = random.longs(small, 0, longDivisor).toArray();
    times = random.longs(small, 1_600_000_000_000L, 1_700_000_000_000L).toArray();
    longOut = new long[small];
    bytes = new byte[small];
    random.nextBytes(bytes);
    byteOut = new byte[small];
    shorts = new short[small];
    for (int i = 0; i < small; i++) {
      shorts[i] = (short) random.nextInt();
    }
    shortOut = new short[small];
  }

  /** Returns a hash of everything that work writes. */
  public int checksum() {
    return Arrays.deepHashCode(new Object[] {out, out2, table, longOut, byteOut, shortOut});
  }
}
