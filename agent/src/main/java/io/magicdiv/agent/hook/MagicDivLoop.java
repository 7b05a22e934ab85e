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
public class MagicDivLoop {
  private static final MagicDivLoop IDLE = new MagicDivLoop();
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

  /** Notes each entry for a loop's site, and runs no trips. */
  private static final class Watcher extends MagicDivLoop {
    private final MagicDivSite site;
    private final long[] seen;

    Watcher(MagicDivSite site, long[] seen) {
      this.site = site;
      this.seen = seen;
    }

    /** The verifier would load this class for the upcast, and the outer one is defined first. */
    static MagicDivLoop of(MagicDivSite site, long[] seen) {
      return new Watcher(site, seen);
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
      try {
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
      } catch (OutOfMemoryError e) {
        MagicDivSite.pause();
      } catch (StackOverflowError e) {
        // The loop itself needs no stack, so it goes on unobserved.
      }
      return 0;
    }

    /** Without an override, C1 would know which method is meant, and inline it. */
    @Hidden
    @Override
    public int enter(
        @Nullable Object a0,
        @Nullable Object a1,
        int i0,
        int i1,
        int i2,
        int i3,
        long l0,
        long l1) {
      return super.enter(a0, a1, i0, i1, i2, i3, l0, l1);
    }

    @Hidden
    private static int length(@Nullable Object array) {
      return array != null && array.getClass().isArray() ? Array.getLength(array) : 0;
    }
  }

  /**
   * Runs a kernel, and tells its site how long that took. Inlined, it would make the loop's method
   * too large for its callers to inline.
   */
  private static final class Timed extends MagicDivLoop {
    private final MagicDivSite site;
    private final MagicDivLoop kernel;

    Timed(MagicDivSite site, MagicDivLoop kernel) {
      this.site = site;
      this.kernel = kernel;
    }

    /** As {@link Watcher#of}. */
    static MagicDivLoop of(MagicDivSite site, MagicDivLoop kernel) {
      return new Timed(site, kernel);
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
      long start = System.nanoTime();
      int result = kernel.enter(a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2);
      try {
        site.observeKernel(result, System.nanoTime() - start);
      } catch (StackOverflowError | OutOfMemoryError e) {
        // The trips have run, so the loop must get the result.
      }
      return result;
    }
  }

  protected MagicDivLoop() {}

  /** Returns this kernel, with each call reported to the site. */
  public final MagicDivLoop timedFor(MagicDivSite site) {
    return Timed.of(site, this);
  }

  /**
   * Returns what puts the numbers, and the arrays' lengths, of each entry in {@code seen}, and then
   * tells the site.
   */
  public static MagicDivLoop watcher(MagicDivSite site, long[] seen) {
    return Watcher.of(site, seen);
  }

  /**
   * Runs some of the loop's first trips, or none. Returns what they have added to the loop's only
   * carried local; or, if there are others, the workspace that holds their {@link #result}s. Either
   * is 0 if none ran.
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

  /**
   * The same for a loop that reads few values. C1 gives the caller's frame a word for each
   * argument.
   */
  @Hidden
  @ForceInline
  public int enter(
      @Nullable Object a0, @Nullable Object a1, int i0, int i1, int i2, int i3, long l0, long l1) {
    return enter(a0, a1, null, null, null, i0, i1, i2, i3, 0, 0, 0, l0, l1, 0);
  }

  /**
   * Returns what a loop is to {@link #enter} now: its kernel, its watcher, or one that does
   * nothing.
   *
   * @param name the site's code, above the loop's fingerprint
   */
  @Hidden
  @ForceInline
  public static MagicDivLoop named(long name) {
    return MagicDivGate.GATES[(MagicDivGate.unknown & 1) >> 1].loop(name);
  }

  @Hidden
  @ForceInline
  @SuppressWarnings("ReferenceEquality")
  static MagicDivLoop dispatch(long name) {
    MagicDivSite site = MagicDivSite.find((int) (name >> 32));
    MethodHandle target = site == null ? MagicDivSite.WATCHING : site.getTarget();
    if (target == MagicDivSite.WATCHING) {
      return watcherOf(name);
    }
    MagicDivLoop kernel =
        target == MagicDivSite.BUILT && site != null && site.fingerprint == (int) name
            ? site.kernel
            : null;
    return kernel == null ? IDLE : kernel;
  }

  @Hidden
  @DontInline
  private static MagicDivLoop watcherOf(long name) {
    MagicDivLoop watcher = null;
    try {
      MagicDivSite site = MagicDivSite.observer((int) (name >> 32), null);
      if (site != null) {
        MagicDivLoop onTrial = site.onTrial;
        watcher = onTrial != null && site.fingerprint == (int) name ? onTrial : site.watcher;
      }
    } catch (OutOfMemoryError e) {
      MagicDivSite.pause();
    } catch (StackOverflowError e) {
      // The loop itself needs no stack, so it goes on unobserved.
    }
    return watcher == null ? IDLE : watcher;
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
