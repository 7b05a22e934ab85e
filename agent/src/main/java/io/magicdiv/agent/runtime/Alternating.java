package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.DontInline;
import io.magicdiv.agent.jdk.Hidden;
import org.jspecify.annotations.Nullable;

/** Check mode: gives each kernel that a race could choose an entry in turn. */
public final class Alternating extends Kernel {
  private final Kernel[] kernels;
  private int latest;

  public Alternating(Kernel[] kernels) {
    this.kernels = kernels;
  }

  @Hidden
  @DontInline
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
    int turn = latest + 1;
    turn = turn < kernels.length ? turn : 0;
    latest = turn;
    return kernels[turn].enter(a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2);
  }
}
