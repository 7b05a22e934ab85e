package io.magicdiv.agent.hook;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * What a rewritten class calls in front of a loop, and what the loop's kernel extends. Every call
 * has the same parameters, so that none needs linking; the JIT drops those that a kernel ignores.
 *
 * <p>Kernels borrow their buffers from a fixed pool of <em>workspaces</em>, numbered from 1. So
 * they allocate nothing, however many threads there are. One that finds none free leaves its trips
 * to the loop.
 */
public abstract class MagicDivLoop {
  private static final int MAX_WORKSPACES = 64;

  @Stable private static final Workspace[] POOL = new Workspace[MAX_WORKSPACES + 1];

  private static volatile int workspaces;

  /** The buffers of one kernel's call. */
  public static final class Workspace {
    private static final AtomicIntegerFieldUpdater<Workspace> BUSY =
        AtomicIntegerFieldUpdater.newUpdater(Workspace.class, "busy");

    public final int[][] ints;
    public final long[][] longs;

    /**
     * A kernel clears this itself: once it has stored elements, it may make no call that could
     * overflow the stack.
     */
    public volatile int busy;

    // These keep the next workspace's flag off this one's cache line.
    long pad0;
    long pad1;
    long pad2;
    long pad3;
    long pad4;
    long pad5;

    /** The first buffer of ints counts from 0. */
    private Workspace(int buffers, int length) {
      // With their headers these are odd multiples of 64 bytes: aligned alike, yet in different
      // cache sets.
      ints = new int[buffers][length + 76];
      longs = new long[buffers][length + 38];
      for (int index = 0; index < length; index++) {
        ints[0][index] = index;
      }
    }
  }

  protected MagicDivLoop() {}

  /**
   * Runs some of the loop's first trips. Returns 0 if it ran none, and else as {@link #run} says.
   */
  protected abstract int enter(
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
      long l2);

  /**
   * Returns what the kernel, if there is one, has added to the loop's only carried local; or, if
   * there are others, the workspace that holds their {@link #result}s.
   *
   * @param name the site's code, above the loop's fingerprint
   */
  @Hidden
  @ForceInline
  public static int run(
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
    return MagicDivGate.open()
        .run(a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2, name);
  }

  @Hidden
  @ForceInline
  @SuppressWarnings("ReferenceEquality")
  static int dispatch(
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
    MagicDivSite site = MagicDivSite.find((int) (name >> 32));
    MethodHandle target = site == null ? MagicDivSite.WATCHING : site.getTarget();
    if (target == MagicDivSite.WATCHING) {
      watch(a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2, name);
    } else if (target == MagicDivSite.BUILT && site != null && site.fingerprint == (int) name) {
      MagicDivLoop kernel = site.kernel;
      return kernel == null
          ? 0
          : kernel.enter(a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2);
    }
    return 0;
  }

  @Hidden
  @DontInline
  private static void watch(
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
    try {
      MagicDivSite site = MagicDivSite.observer((int) (name >> 32), null);
      long[] seen = site == null ? null : site.arguments;
      if (site != null && seen != null) {
        seen[0] = length(a0);
        seen[1] = length(a1);
        seen[2] = length(a2);
        seen[3] = length(a3);
        seen[4] = length(a4);
        seen[5] = i0;
        seen[6] = i1;
        seen[7] = i2;
        seen[8] = i3;
        seen[9] = i4;
        seen[10] = i5;
        seen[11] = i6;
        seen[12] = l0;
        seen[13] = l1;
        seen[14] = l2;
        site.observeEntry();
      }
    } catch (OutOfMemoryError e) {
      MagicDivSite.pause();
    } catch (StackOverflowError e) {
      // The loop itself needs no stack, so it goes on unobserved.
    }
  }

  @Hidden
  private static int length(@Nullable Object array) {
    return array != null && array.getClass().isArray() ? Array.getLength(array) : 0;
  }

  /** Fills the pool, unless that has been done. */
  public static synchronized void provide(int wanted, int buffers, int length) {
    for (int workspace = workspaces + 1;
        workspace <= Math.min(wanted, MAX_WORKSPACES);
        workspace++) {
      POOL[workspace] = new Workspace(buffers, length);
      workspaces = workspace;
    }
  }

  /** Returns a workspace for the caller's sole use, or 0 if none is free. */
  @Hidden
  protected static int acquire() {
    int count = workspaces;
    int workspace = (int) ((long) System.identityHashCode(Thread.currentThread()) * count >>> 31);
    for (int left = count; left > 0; left--) {
      workspace = workspace < count ? workspace + 1 : 1;
      if (POOL[workspace].busy == 0 && Workspace.BUSY.compareAndSet(POOL[workspace], 0, 1)) {
        return workspace;
      }
    }
    return 0;
  }

  @Hidden
  @ForceInline
  protected static Workspace workspace(int number) {
    return POOL[number];
  }

  /** Returns what the kernel has added to one of the loop's carried locals. */
  @Hidden
  @ForceInline
  public static long result(int workspace, int index) {
    return workspace == 0 ? 0 : POOL[workspace].longs[0][index];
  }

  @Hidden
  @ForceInline
  public static void release(int workspace) {
    if (workspace != 0) {
      POOL[workspace].busy = 0;
    }
  }
}
