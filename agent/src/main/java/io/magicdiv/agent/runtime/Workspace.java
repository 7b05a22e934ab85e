package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Stable;
import io.magicdiv.agent.jdk.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * The buffers of one kernel's call. Kernels borrow them from a fixed pool, numbered from 1, so they
 * allocate nothing however many threads there are. One that finds none free leaves its trips to the
 * loop.
 */
public final class Workspace {
  /** A power of two, and more than the locals that a loop can carry. */
  public static final int MAX_RESULTS = 16;

  /** 2^64 divided by the golden ratio: a multiplier that spreads any numbers. */
  private static final long SCRAMBLE = 0x9E3779B97F4A7C15L;

  private static final int MAX_WORKSPACES = 64;
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long BUSY = UNSAFE.objectFieldOffset(Workspace.class, "busy");
  @Stable private static final @Nullable Workspace[] POOL = new Workspace[MAX_WORKSPACES + 1];
  private static volatile int provided;

  public final int[][] ints;
  public final long[][] longs;

  /**
   * A kernel clears this itself: once it has stored elements, it may make no call that could
   * overflow the stack.
   */
  public volatile int busy;

  // These keep the next workspace's flag off this one's cache line.
  long pad0, pad1, pad2, pad3, pad4, pad5;

  /** The first buffer of ints counts from 0. */
  private Workspace(int buffers, int length) {
    // With their headers these are odd multiples of 64 bytes: aligned alike, yet in different cache
    // sets.
    ints = new int[buffers][length + 76];
    longs = new long[buffers][length + 38];
    for (int index = 0; index < length; index++) {
      ints[0][index] = index;
    }
  }

  /** Fills the pool, unless that has been done. */
  public static synchronized void provide(int wanted, int buffers, int length) {
    for (int number = provided + 1; number <= Math.min(wanted, MAX_WORKSPACES); number++) {
      POOL[number] = new Workspace(buffers, length);
      provided = number;
    }
  }

  /** Returns the number of a workspace for the caller's sole use, or 0 if none is free. */
  @Hidden
  @SuppressWarnings("NullAway")
  public static int acquire() {
    int count = provided;
    int number = (int) ((Threads.currentId() * SCRAMBLE >>> 32) * count >>> 32);
    for (int left = count; left > 0; left--) {
      number = number < count ? number + 1 : 1;
      if (POOL[number].busy == 0 && UNSAFE.compareAndSetInt(POOL[number], BUSY, 0, 1)) {
        return number;
      }
    }
    return 0;
  }

  /** Returns null for 0. */
  @Hidden
  @ForceInline
  public static @Nullable Workspace numbered(int number) {
    return number <= 0 || number > MAX_WORKSPACES ? null : POOL[number];
  }
}
