package io.magicdiv.agent.runtime;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.jdk.DontInline;
import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Stable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A site or a loop, under its number.
 *
 * <p>It is a call site only so that C2's code depends on it: the target is never invoked. Code that
 * has read the target, and then taken a {@link Stable} form for a constant, is discarded when the
 * target changes. So a form is written first, and then {@linkplain #publish published}.
 */
public abstract class Slot extends MutableCallSite {
  /** How many sites and loops there can be at one time. */
  public static final int CAPACITY = 1 << 18;

  /** How much work goes by between two readings of the clock. */
  static final int LAP = 1_024;

  /** A slower lap is under 250,000 divisions a second, which no race could show a gain for. */
  private static final long HOT_LAP_NANOS = 4_000_000;

  private static final int BLOCK = 256;
  private static final MethodType MARKER = MethodType.methodType(long.class);
  private static final MethodHandle FIRST_TARGET = freshTarget();

  @Stable private static final @Nullable Slot[] @Nullable [] SLOTS = new Slot[CAPACITY / BLOCK][];

  public final int number;

  /** What the agent keeps for it. */
  public volatile @Nullable Object attachment;

  /** How many more hot laps it takes to ring. At 0 it rings, and below that it is not watched. */
  private int lapsToRing = 2;

  private long lapStart;
  private int fastestLap = Integer.MAX_VALUE;

  Slot(int number) {
    super(FIRST_TARGET);
    this.number = number;
  }

  private static MethodHandle freshTarget() {
    try {
      return MethodHandles.lookup().findStatic(System.class, "nanoTime", MARKER);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no marker", e);
    }
  }

  @Hidden
  @ForceInline
  public static @Nullable Slot numbered(int number) {
    @Nullable Slot[] block = SLOTS[(number & CAPACITY - 1) / BLOCK];
    return block == null ? null : block[number & BLOCK - 1];
  }

  /** Makes the hooks find it. The caller sees to it that no other thread registers at once. */
  public final void register() {
    @Nullable Slot[] block = SLOTS[number / BLOCK];
    if (block == null) {
      block = new Slot[BLOCK];
      SLOTS[number / BLOCK] = block;
    }
    VarHandle.releaseFence();
    block[number % BLOCK] = this;
  }

  /** Frees the number. Any code that still passes it runs as written. */
  public final void unregister() {
    requireNonNull(SLOTS[number / BLOCK])[number % BLOCK] = null;
    retire();
  }

  /** Runs as written from now on, whatever form it is given. */
  public abstract void retire();

  public abstract boolean isRetired();

  /** A fresh target each time, so that no compilation outlives two changes. */
  final void publish() {
    setTarget(freshTarget());
  }

  /** Rings after so many more hot laps, and from then on until it is told to {@link #rest}. */
  public final void listen(int laps) {
    lapsToRing = laps;
  }

  public final void rest() {
    lapsToRing = -1;
  }

  /** Returns the most divisions or trips a second that it has been seen to do before C2 came. */
  public final double pace() {
    return LAP * 1e9 / Math.max(fastestLap, 1);
  }

  @Hidden
  @ForceInline
  final boolean isWatched() {
    return lapsToRing >= 0;
  }

  /** Notes that so many laps of work have been done. */
  @Hidden
  @DontInline
  final void lapped(long laps) {
    long now = System.nanoTime();
    long nanos = (now - lapStart) / laps;
    lapStart = now;
    int left = lapsToRing;
    if (nanos >= 0 && nanos < HOT_LAP_NANOS && left >= 0) {
      fastestLap = (int) Math.min(fastestLap, nanos);
      lapsToRing = (int) Math.max(left - laps, 0);
      if (left <= laps) {
        Bell.ring(number);
      }
    }
  }
}
