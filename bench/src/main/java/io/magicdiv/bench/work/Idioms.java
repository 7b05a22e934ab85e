package io.magicdiv.bench.work;

import java.util.List;

/** Loops that gain from a known range, an idiom or floating-point division. */
final class Idioms {
  static final List<Work> ALL =
      List.of(
          Work.stores("alpha", "`(p & 0xFF) * (p >>> 24) / 255`", s -> alpha(s.ints, s.out)),
          Work.stores("channel", "`(p >> 8 & 0xFF) / d`", s -> channel(s.ints, s.out, s.inOffset)),
          Work.stores("modThree", "`(p & 0xFF) % 3`", s -> modThree(s.ints, s.out)),
          Work.stores("modThreeBytes", "the same on `byte[]`", s -> modThree(s.bytes, s.byteOut)),
          Work.stores(
              "bytes",
              "`byte[]` elements by an invariant",
              s -> bytes(s.bytes, s.byteOut, s.inOffset)),
          Work.stores(
              "shorts",
              "`short[]` elements by an invariant",
              s -> shorts(s.shorts, s.shortOut, s.divisor)),
          Work.of("divisible", "`v % d == 0`", s -> multiples(s.ints, s.divisor)),
          Work.stores(
              "counter", "`i / w` with `i % w`", s -> coordinates(s.out, s.out2, s.divisor)),
          Work.stores("varying", "`a[i] / b[i]`", s -> varying(s.ints, s.divisors, s.out)),
          Work.stores(
              "varyingRemainder",
              "`a[i] % b[i]`",
              s -> varyingRemainder(s.ints, s.divisors, s.out)),
          Work.stores(
              "mulMod",
              "`long` `a[i] * b[i] % m`",
              s -> mulMod(s.residues, s.residues, s.longOut, s.longDivisor)));

  private Idioms() {}

  static void alpha(int[] pixels, int[] out) {
    for (int i = 0; i < pixels.length; i++) {
      int p = pixels[i];
      out[i] = (p & 0xFF) * (p >>> 24) / 255;
    }
  }

  static void channel(int[] pixels, int[] out, int d) {
    for (int i = 0; i < pixels.length; i++) {
      out[i] = (pixels[i] >> 8 & 0xFF) / d;
    }
  }

  static void modThree(int[] in, int[] out) {
    for (int i = 0; i < in.length; i++) {
      out[i] = (in[i] & 0xFF) % 3;
    }
  }

  static void modThree(byte[] in, byte[] out) {
    for (int i = 0; i < in.length; i++) {
      out[i] = (byte) ((in[i] & 0xFF) % 3);
    }
  }

  static void bytes(byte[] in, byte[] out, int d) {
    for (int i = 0; i < in.length; i++) {
      out[i] = (byte) ((in[i] & 0xFF) / d);
    }
  }

  static void shorts(short[] in, short[] out, int d) {
    for (int i = 0; i < in.length; i++) {
      out[i] = (short) (in[i] / d);
    }
  }

  static int multiples(int[] values, int d) {
    int count = 0;
    for (int value : values) {
      if (value % d == 0) {
        count++;
      }
    }
    return count;
  }

  static void coordinates(int[] rows, int[] columns, int width) {
    for (int i = 0; i < rows.length; i++) {
      rows[i] = i / width;
      columns[i] = i % width;
    }
  }

  static void varying(int[] a, int[] b, int[] out) {
    for (int i = 0; i < a.length; i++) {
      out[i] = a[i] / b[i];
    }
  }

  static void varyingRemainder(int[] a, int[] b, int[] out) {
    for (int i = 0; i < a.length; i++) {
      out[i] = a[i] % b[i];
    }
  }

  static void mulMod(long[] a, long[] b, long[] out, long m) {
    for (int i = 0; i < a.length; i++) {
      out[i] = a[i] * b[i] % m;
    }
  }
}
