package io.magicdiv.agent.hook;

import org.jspecify.annotations.Nullable;

/**
 * Lets C2 inline the hooks, and keeps C1 from doing so. C1 folds little of them away, and would
 * triple the frame of a small method, which a deep recursion cannot afford. To C1 these are virtual
 * calls with an unknown receiver.
 */
class MagicDivGate {
  @Stable private static final MagicDivGate[] GATES = {new MagicDivGate(), new Decoy()};

  private static int unknown;

  /** Only C2 knows that the index is 0. */
  @Hidden
  @ForceInline
  static MagicDivGate open() {
    return GATES[(unknown & 1) >> 1];
  }

  @Hidden
  @ForceInline
  long divide(long x, long d, int code) throws Throwable {
    return MagicDivSite.dispatch(x, d, code);
  }

  @Hidden
  @ForceInline
  int run(
      @Nullable Object a0,
      @Nullable Object a1,
      @Nullable Object a2,
      @Nullable Object a3,
      @Nullable Object a4,
      int i0,
      int i1,
      int i2,
      int i3,
      int i4,
      int i5,
      int i6,
      long l0,
      long l1,
      long l2,
      long name) {
    return MagicDivLoop.dispatch(a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2, name);
  }

  /** Without an override, C1 would know which method is meant. */
  private static final class Decoy extends MagicDivGate {
    @Override
    long divide(long x, long d, int code) {
      throw new AssertionError();
    }

    @Override
    int run(
        @Nullable Object a0,
        @Nullable Object a1,
        @Nullable Object a2,
        @Nullable Object a3,
        @Nullable Object a4,
        int i0,
        int i1,
        int i2,
        int i3,
        int i4,
        int i5,
        int i6,
        long l0,
        long l1,
        long l2,
        long name) {
      throw new AssertionError();
    }
  }
}
