package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Stable;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * What a loop's hook enters. This class itself runs no trips. Every call has the same parameters,
 * so that none needs linking; the JIT drops those that a kernel ignores.
 */
public class Kernel {
  public static final Kernel NONE = new Kernel();

  /** Counts the passes of any kernel that ran before C2 had compiled them. */
  private static int unoptimisedPasses;

  protected Kernel() {}

  /**
   * Runs some of the loop's first trips, or none. Returns what they have added to the loop's only
   * carried local; or, if there are others, the number of the workspace that holds those sums.
   * Either is 0 if none ran.
   */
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
      long l2) {
    return 0;
  }

  /** Returns a kernel that leaves to the other what this one declines. */
  public final Kernel orElse(Kernel other) {
    return new Either(this, other);
  }

  public static int unoptimisedPasses() {
    VarHandle.acquireFence();
    return unoptimisedPasses;
  }

  /** A pass calls this with {@link #NONE}, which only C2 sees to be a constant. */
  @Hidden
  @ForceInline
  public static void startPass(Kernel none) {
    if (!Intrinsics.isConstant(none)) {
      unoptimisedPasses++;
    }
  }

  private static final class Either extends Kernel {
    @Stable private final Kernel first;
    @Stable private final Kernel second;

    Either(Kernel first, Kernel second) {
      this.first = first;
      this.second = second;
    }

    @Hidden
    @ForceInline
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
        long l2) {
      int result = first.enter(a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2);
      return result != 0
          ? result
          : second.enter(a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2);
    }
  }
}
