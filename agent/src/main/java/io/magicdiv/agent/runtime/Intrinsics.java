package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Stable;
import org.jspecify.annotations.Nullable;

/** Asks C2 what it knows as it compiles. */
public abstract class Intrinsics {
  /** Two objects that differ, for {@link #isConstant(long)}. */
  @Stable private static final Object[] MARKS = {new Object(), new Object()};

  @Stable private static @Nullable Intrinsics installed;

  protected static void install(Intrinsics intrinsics) {
    installed = intrinsics;
  }

  protected abstract boolean isCompileConstant(@Nullable Object value);

  protected abstract boolean profileBoolean(boolean result, int[] counters);

  /** Returns true only in C2's code, and there only if it knows which object this is. */
  @Hidden
  @ForceInline
  @SuppressWarnings("NullAway")
  static boolean isConstant(@Nullable Object value) {
    return installed.isCompileConstant(value);
  }

  /**
   * The index depends on every bit. It is made of sums, since older releases of C2 fold neither a
   * product that overflows nor every exclusive or.
   */
  @Hidden
  @ForceInline
  static boolean isConstant(long value) {
    int bits = (int) value + (int) (value >>> 32);
    bits += bits >>> 16;
    bits += bits >>> 8;
    bits += bits >>> 4;
    bits += bits >>> 2;
    return isConstant(MARKS[bits + (bits >>> 1) & 1]);
  }

  /** Returns counters for {@link #expect} that have only ever seen true. */
  static int[] alwaysTrue() {
    return new int[] {0, 1_000};
  }

  static int[] mostlyTrue() {
    return new int[] {10, 1_000};
  }

  static int[] evenOdds() {
    return new int[] {1_000, 1_000};
  }

  /**
   * Returns the condition. Until the counters have seen it fail, C2 compiles no code for that: the
   * interpreter takes over, and the caller is compiled again.
   */
  @Hidden
  @ForceInline
  @SuppressWarnings("NullAway")
  static boolean expect(boolean condition, int[] counters) {
    return installed.profileBoolean(condition, counters);
  }
}
