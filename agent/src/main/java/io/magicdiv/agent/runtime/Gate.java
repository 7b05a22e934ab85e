package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Stable;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Lets C2 inline the hooks, and keeps C1 from doing so. C1 folds little of them away, and would
 * triple the frame of a small method, which a deep recursion cannot afford. To C1 these are virtual
 * calls with an unknown receiver.
 */
public class Gate {
  /**
   * Only C2 knows that {@code (unknown & 1) >> 1} is 0. A method for that would cost C1's frames
   * three words.
   */
  @SuppressWarnings("MutablePublicArray")
  @Stable
  public static final Gate[] GATES = {new Gate(), new Decoy()};

  public static int unknown;

  /** Returns a lookup that defines classes in this package. */
  public static MethodHandles.Lookup lookup() {
    return MethodHandles.lookup();
  }

  @Hidden
  @ForceInline
  public long divide(long x, long d, int code) {
    boolean wide = Operations.isLong(code);
    return Site.divide(wide ? x : (int) x, wide ? d : (int) d, code);
  }

  @Hidden
  @ForceInline
  public int enter(
      @Nullable Object a0,
      @Nullable Object a1,
      int i0,
      int i1,
      int i2,
      int i3,
      long l0,
      @Nullable Class<?> owner,
      long ticket) {
    return Loop.kernelFor(owner, ticket)
        .enter(a0, a1, null, null, null, i0, i1, i2, i3, 0, 0, 0, l0, 0, 0);
  }

  @Hidden
  @ForceInline
  public int enter(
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
      @Nullable Class<?> owner,
      long ticket) {
    return Loop.kernelFor(owner, ticket)
        .enter(a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2);
  }

  /** Without overrides, C1 would know which methods are meant. */
  private static final class Decoy extends Gate {
    @Override
    public long divide(long x, long d, int code) {
      throw new AssertionError();
    }

    @Override
    public int enter(
        @Nullable Object a0,
        @Nullable Object a1,
        int i0,
        int i1,
        int i2,
        int i3,
        long l0,
        @Nullable Class<?> owner,
        long ticket) {
      throw new AssertionError();
    }

    @Override
    public int enter(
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
        @Nullable Class<?> owner,
        long ticket) {
      throw new AssertionError();
    }
  }
}
