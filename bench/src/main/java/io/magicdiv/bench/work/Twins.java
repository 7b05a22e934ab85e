package io.magicdiv.bench.work;

import cc.redberry.libdivide4j.FastDivision;
import java.util.List;

/** The same work written by hand, with libdivide4j, and as a bare copy. None needs the agent. */
final class Twins {
  static final List<Work> ALL =
      List.of(
          Work.stores("int.twin", "", s -> lanes(s.ints, s.out, s.divisor)),
          Work.stores("literal.twin", "", s -> lanes(s.ints, s.out, 1000)),
          Work.stores("alpha.twin", "", s -> alpha(s.ints, s.out)),
          Work.stores("channel.twin", "", s -> channel(s.ints, s.out, s.inOffset)),
          Work.stores("modThree.twin", "", s -> modThree(s.ints, s.out)),
          Work.stores("modThreeBytes.twin", "", s -> modThree(s.bytes, s.byteOut)),
          Work.stores("int.libdivide4j", "", s -> signed(s.ints, s.out, s.divisor)),
          Work.stores("unsigned.libdivide4j", "", s -> unsigned(s.ints, s.out, s.divisor)),
          Work.stores("long.libdivide4j", "", s -> signed(s.longs, s.longOut, s.longDivisor)),
          Work.stores(
              "longUnsigned.libdivide4j", "", s -> unsigned(s.longs, s.longOut, s.longDivisor)),
          Work.stores("copyInts", "", s -> System.arraycopy(s.ints, 0, s.out, 0, s.out.length)),
          Work.stores(
              "copyLongs", "", s -> System.arraycopy(s.longs, 0, s.longOut, 0, s.longOut.length)));

  private Twins() {}

  private static void lanes(int[] in, int[] out, int d) {
    int shift = 31 - Integer.numberOfLeadingZeros(d - 1);
    int magic = (int) ((1L << 32 + shift) / d + 1);
    int mh = magic >> 16;
    int ml = magic & 0xFFFF;
    for (int i = 0; i < in.length; i++) {
      int x = in[i];
      int xh = x >> 16;
      int xl = x & 0xFFFF;
      int t = xh * ml + (xl * ml >>> 16);
      out[i] = (xh * mh + (t >> 16) + (xl * mh + (t & 0xFFFF) >> 16) + x >> shift) - (x >> 31);
    }
  }

  private static void alpha(int[] pixels, int[] out) {
    for (int i = 0; i < pixels.length; i++) {
      int p = pixels[i];
      out[i] = (p & 0xFF) * (p >>> 24) * 32_897 >>> 23;
    }
  }

  private static void channel(int[] pixels, int[] out, int d) {
    int magic = 65_536 / d + 1;
    for (int i = 0; i < pixels.length; i++) {
      out[i] = (pixels[i] >> 8 & 0xFF) * magic >>> 16;
    }
  }

  private static void modThree(int[] in, int[] out) {
    for (int i = 0; i < in.length; i++) {
      int x = in[i] & 0xFF;
      out[i] = x - (x * 171 >>> 9) * 3;
    }
  }

  private static void modThree(byte[] in, byte[] out) {
    for (int i = 0; i < in.length; i++) {
      int x = in[i] & 0xFF;
      out[i] = (byte) (x - (x * 171 >>> 9) * 3);
    }
  }

  // libdivide4j has no 32-bit methods, so its users widen.
  private static void signed(int[] in, int[] out, int d) {
    FastDivision.Magic magic = FastDivision.magicSigned(d);
    for (int i = 0; i < in.length; i++) {
      out[i] = (int) FastDivision.divideSignedFast(in[i], magic);
    }
  }

  private static void signed(long[] in, long[] out, long d) {
    FastDivision.Magic magic = FastDivision.magicSigned(d);
    for (int i = 0; i < in.length; i++) {
      out[i] = FastDivision.divideSignedFast(in[i], magic);
    }
  }

  private static void unsigned(int[] in, int[] out, int d) {
    FastDivision.Magic magic = FastDivision.magicUnsigned(d);
    for (int i = 0; i < in.length; i++) {
      out[i] = (int) FastDivision.divideUnsignedFast(in[i] & 0xFFFF_FFFFL, magic);
    }
  }

  private static void unsigned(long[] in, long[] out, long d) {
    FastDivision.Magic magic = FastDivision.magicUnsigned(d);
    for (int i = 0; i < in.length; i++) {
      out[i] = FastDivision.divideUnsignedFast(in[i], magic);
    }
  }
}
