package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.DontInline;
import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.NewerMath;
import io.magicdiv.agent.jdk.NewerStrictMath;

/**
 * The operations as they are written. The low bits of a site's code name one: remainder (1), the
 * rounding (2 and 4), {@code long} (8), a divisor that is an {@code int} all the same (16), and
 * StrictMath (32).
 */
final class Operations {
  private static final boolean HAS_UNSIGNED_INTRINSICS = Runtime.version().feature() >= 19;
  private static final boolean HAS_CEILINGS = Runtime.version().feature() >= 18;
  private static final long LOW_HALF = 0xFFFF_FFFFL;
  private static final String BY_ZERO = "/ by zero";

  private Operations() {}

  @Hidden
  @ForceInline
  static boolean isLong(int code) {
    return (code & 8) != 0;
  }

  @Hidden
  @ForceInline
  static boolean isUnsigned(int code) {
    return (code & 6) == 6;
  }

  @Hidden
  @ForceInline
  static boolean isInstruction(int code) {
    return (code & 6) == 0;
  }

  /**
   * Returns the result, or throws as the site would. Once an instruction has thrown often, C2 drops
   * the message and the trace of its exceptions. All sites share the instructions here, so none of
   * them may ever see a zero.
   */
  @Hidden
  @ForceInline
  static long asWritten(long x, long d, int code) {
    if (isLong(code) ? d == 0 : (int) d == 0) {
      throw byZero(x, code);
    }
    return isLong(code) ? ofLongs(x, d, code) : ofInts((int) x, (int) d, code);
  }

  /** The instruction itself, for the sites that have thrown often. */
  @Hidden
  @ForceInline
  static long throwingFast(long x, long d, int code) {
    if (isLong(code)) {
      return (code & 1) == 0 ? x / d : x % d;
    }
    return (code & 1) == 0 ? (int) x / (int) d : (int) x % (int) d;
  }

  /** A method of the JDK is called, so that the trace has its frames. */
  @Hidden
  @DontInline
  private static ArithmeticException byZero(long x, int code) {
    if (isInstruction(code)) {
      Site.noteZero(code);
    } else if ((code & 6) != 4 || HAS_CEILINGS) {
      callByZero(x, 0, code);
    }
    return new ArithmeticException(BY_ZERO);
  }

  @Hidden
  private static long callByZero(long x, int zero, int code) {
    return switch (code & 63) {
      case 2 -> Math.floorDiv((int) x, zero);
      case 3 -> Math.floorMod((int) x, zero);
      case 4 -> NewerMath.ceilDiv((int) x, zero);
      case 5 -> NewerMath.ceilMod((int) x, zero);
      case 6 -> Integer.divideUnsigned((int) x, zero);
      case 7 -> Integer.remainderUnsigned((int) x, zero);
      case 10 -> Math.floorDiv(x, (long) zero);
      case 11 -> Math.floorMod(x, (long) zero);
      case 12 -> NewerMath.ceilDiv(x, (long) zero);
      case 13 -> NewerMath.ceilMod(x, (long) zero);
      case 14 -> Long.divideUnsigned(x, zero);
      case 15 -> Long.remainderUnsigned(x, zero);
      case 26 -> Math.floorDiv(x, zero);
      case 27 -> Math.floorMod(x, zero);
      case 28 -> NewerMath.ceilDiv(x, zero);
      case 29 -> NewerMath.ceilMod(x, zero);
      case 34 -> StrictMath.floorDiv((int) x, zero);
      case 35 -> StrictMath.floorMod((int) x, zero);
      case 36 -> NewerStrictMath.ceilDiv((int) x, zero);
      case 37 -> NewerStrictMath.ceilMod((int) x, zero);
      case 42 -> StrictMath.floorDiv(x, (long) zero);
      case 43 -> StrictMath.floorMod(x, (long) zero);
      case 44 -> NewerStrictMath.ceilDiv(x, (long) zero);
      case 45 -> NewerStrictMath.ceilMod(x, (long) zero);
      case 58 -> StrictMath.floorDiv(x, zero);
      case 59 -> StrictMath.floorMod(x, zero);
      case 60 -> NewerStrictMath.ceilDiv(x, zero);
      case 61 -> NewerStrictMath.ceilMod(x, zero);
      default -> 0;
    };
  }

  /** C2 would not always inline Math's methods from this deep. */
  @Hidden
  @ForceInline
  private static long ofLongs(long x, long d, int code) {
    return switch (code & 7) {
      case 0 -> x / d;
      case 1 -> x % d;
      case 2, 4 -> {
        long q = x / d;
        yield roundsAway(x ^ d, code) && q * d != x ? q + step(code) : q;
      }
      case 3, 5 -> {
        long r = x % d;
        yield roundsAway(x ^ d, code) && r != 0 ? r - step(code) * d : r;
      }
      case 6 -> HAS_UNSIGNED_INTRINSICS ? Long.divideUnsigned(x, d) : divideUnsigned(x, d);
      default ->
          HAS_UNSIGNED_INTRINSICS ? Long.remainderUnsigned(x, d) : x - divideUnsigned(x, d) * d;
    };
  }

  @Hidden
  @ForceInline
  private static int ofInts(int x, int d, int code) {
    return switch (code & 7) {
      case 0 -> x / d;
      case 1 -> x % d;
      case 2, 4 -> {
        int q = x / d;
        yield roundsAway(x ^ d, code) && q * d != x ? q + step(code) : q;
      }
      case 3, 5 -> {
        int r = x % d;
        yield roundsAway(x ^ d, code) && r != 0 ? r - step(code) * d : r;
      }
      case 6 ->
          HAS_UNSIGNED_INTRINSICS
              ? Integer.divideUnsigned(x, d)
              : (int) ((x & LOW_HALF) / (d & LOW_HALF));
      default ->
          HAS_UNSIGNED_INTRINSICS
              ? Integer.remainderUnsigned(x, d)
              : (int) ((x & LOW_HALF) % (d & LOW_HALF));
    };
  }

  /**
   * Twice the quotient of half the dividend is at most 1 too small. A divisor from 2^63 on goes in
   * once or not at all.
   */
  @Hidden
  @ForceInline
  private static long divideUnsigned(long x, long d) {
    long estimate = d < 0 ? 0 : (x >>> 1) / d << 1;
    long rest = x - estimate * d;
    long fallsShort = (~rest & d | ~(rest ^ d) & rest - d) >> 63;
    return estimate + 1 + fallsShort;
  }

  /** Returns -1 for rounding down, and 1 for rounding up. */
  @Hidden
  @ForceInline
  private static int step(int code) {
    return (code & 6) - 3;
  }

  @Hidden
  @ForceInline
  private static boolean roundsAway(long signs, int code) {
    return step(code) < 0 ? signs < 0 : signs >= 0;
  }

  /** As the two above, for an {@code int}. */
  @Hidden
  @ForceInline
  private static boolean roundsAway(int signs, int code) {
    return step(code) < 0 ? signs < 0 : signs >= 0;
  }
}
