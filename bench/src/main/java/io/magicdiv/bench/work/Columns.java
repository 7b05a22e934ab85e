package io.magicdiv.bench.work;

import java.util.List;

/** Array loops that C2 vectorises only once a kernel has reshaped them. */
final class Columns {
  static final List<Work> ALL =
      List.of(
          Work.stores("gather", "gather", s -> gather(s.ints, s.naturals, s.out, s.divisor)),
          Work.stores(
              "offsets",
              "`out[o + i] = in[p + i] / d`",
              s -> offsets(s.ints, s.inOffset, s.out, s.outOffset, s.divisor)),
          Work.stores(
              "twoSites",
              "two sites",
              s -> twoSites(s.ints, s.naturals, s.out, s.divisor, s.inOffset)),
          Work.stores(
              "threeSites",
              "three sites",
              s -> threeSites(s.ints, s.naturals, s.out, s.divisor, s.inOffset)),
          Work.stores(
              "roundDown",
              "`t - floorMod(t, d)`",
              s -> roundDown(s.times, s.longOut, s.config.interval())),
          Work.stores(
              "product",
              "`(long) a[i] * b[i] % m`",
              s -> product(s.naturals, s.divisors, s.out, s.prime)),
          Work.stores("shard", "hash mix, then `% d`", s -> shard(s.ints, s.out, s.divisor)),
          Work.stores("clamp", "divide and clamp", s -> clamp(s.naturals, s.out, s.divisor)),
          Work.stores(
              "cursors",
              "`out[t++] = in[s++] / d`",
              s -> cursors(s.ints, s.inOffset, s.out, s.divisor)));

  private Columns() {}

  static void roundDown(long[] in, long[] out, long d) {
    for (int i = 0; i < in.length; i++) {
      out[i] = in[i] - Math.floorMod(in[i], d);
    }
  }

  static void product(int[] a, int[] b, int[] out, int m) {
    for (int i = 0; i < a.length; i++) {
      out[i] = (int) ((long) a[i] * b[i] % m);
    }
  }

  static void shard(int[] keys, int[] out, int d) {
    for (int i = 0; i < keys.length; i++) {
      int h = keys[i] * 0x9E3779B1;
      h = (h ^ h >>> 15) * 0x2C1B3C6D;
      h = (h ^ h >>> 12) * 0x297A2D39;
      out[i] = ((h ^ h >>> 15) & Integer.MAX_VALUE) % d;
    }
  }

  static void clamp(int[] in, int[] out, int d) {
    for (int i = 0; i < in.length; i++) {
      int level = in[i] / d;
      if (level > 255) {
        level = 255;
      } else if (level < 0) {
        level = 0;
      }
      out[i] = level;
    }
  }

  static void cursors(int[] in, int from, int[] out, int d) {
    int source = from;
    int target = 0;
    while (source < in.length) {
      out[target++] = in[source++] / d;
    }
  }

  static void gather(int[] in, int[] indexes, int[] out, int d) {
    for (int i = 0; i < indexes.length; i++) {
      out[i] = in[indexes[i] & 1023] / d;
    }
  }

  static void offsets(int[] in, int p, int[] out, int o, int d) {
    for (int i = 0; i < out.length - o; i++) {
      out[o + i] = in[p + i] / d;
    }
  }

  static void twoSites(int[] a, int[] b, int[] out, int d, int e) {
    for (int i = 0; i < a.length; i++) {
      out[i] = a[i] / d + b[i] / e;
    }
  }

  static void threeSites(int[] a, int[] b, int[] out, int d, int e) {
    for (int i = 0; i < a.length; i++) {
      out[i] = a[i] / d + b[i] / e + (a[i] ^ b[i]) % d;
    }
  }
}
