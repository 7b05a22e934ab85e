package io.magicdiv.agent;

/**
 * Tells whether the thread has stack to spare. A class whose initialiser overflows the stack is
 * unusable from then on, be it ours or the JDK's, so the rewriter must not start near the end of
 * one.
 */
final class StackProbe {
  /**
   * Compiled frames take 128 bytes or more, so this proves 48 KB: over twice what rewriting takes.
   */
  private static final int FRAMES = 375;

  private static final long[] BALLAST = new long[16];

  private StackProbe() {}

  static boolean hasRoom() {
    try {
      return descend(FRAMES) == 0;
    } catch (StackOverflowError e) {
      return false;
    }
  }

  /** The values are needed after the call, so that every compiler keeps them in the frame. */
  private static long descend(int frames) {
    long a = BALLAST[0];
    long b = BALLAST[1];
    long c = BALLAST[2];
    long d = BALLAST[3];
    long e = BALLAST[4];
    long f = BALLAST[5];
    long g = BALLAST[6];
    long h = BALLAST[7];
    long i = BALLAST[8];
    long j = BALLAST[9];
    long k = BALLAST[10];
    long l = BALLAST[11];
    long m = BALLAST[12];
    long n = BALLAST[13];
    long o = BALLAST[14];
    long p = BALLAST[15];
    long below = frames == 0 ? 0 : descend(frames - 1);
    return (((((((below + a ^ b) + c ^ d) + e ^ f) + g ^ h) + i ^ j) + k ^ l) + m ^ n) + o ^ p;
  }
}
