package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.DontInline;
import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Stable;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** A loop that has a hook in front of it. */
public final class Loop extends Slot {
  /** How many values a hook passes: five arrays, seven ints and three longs. */
  public static final int ARGUMENTS = 15;

  /** An entry with fewer trips is too short for any kernel. */
  private static final int LONG_ENTRY = 32;

  /** What a long entry counts for at least, so that the loop rings before C2 takes it over. */
  private static final int LEAST_WORK = LAP / 4;

  /** Its low bits are the loop's number, and the rest are random. */
  @Stable public final long ticket;

  /**
   * What to multiply the arrays' lengths and the ints by for a guess at the trips; then a constant.
   */
  private final int[] weights;

  @Stable private Kernel kernel = Kernel.NONE;

  /** What the hook enters in place of that, where C2 has not compiled it. */
  private Kernel unoptimised = Kernel.NONE;

  private final Kernel watcher = new Watcher(this);
  private boolean retired;

  /** The numbers, and the arrays' lengths, of a long entry. */
  public final long[] sample = new long[ARGUMENTS];

  /** The trips of all the entries that were seen, and of the long ones. */
  public long trips;

  public long longTrips;
  public int longEntries;
  private long work;

  public Loop(long ticket, int[] weights) {
    super((int) ticket & CAPACITY - 1);
    this.ticket = ticket;
    this.weights = weights;
  }

  /** Has the loop's method compiled again, unless it has this kernel already. */
  @SuppressWarnings("ReferenceEquality")
  public synchronized boolean setKernel(Kernel next) {
    boolean changed = kernel != next && !retired;
    if (changed) {
      kernel = next;
      unoptimised = next instanceof RacingLoop racing ? racing.unoptimised() : next;
      publish();
    }
    return changed;
  }

  @Override
  public synchronized void retire() {
    setKernel(Kernel.NONE);
    rest();
    retired = true;
  }

  @Override
  public synchronized boolean isRetired() {
    return retired;
  }

  /**
   * No agent is shown a hidden class, so one that has a hook is a copy, which may have been edited.
   */
  @Hidden
  @ForceInline
  @SuppressWarnings("ReturnValueIgnored")
  static Kernel kernelFor(@Nullable Class<?> owner, long ticket) {
    if (owner != null && owner.isHidden()) {
      return Kernel.NONE;
    }
    Loop loop =
        numbered((int) ticket) instanceof Loop found && found.ticket == ticket ? found : null;
    if (!Intrinsics.isConstant(ticket)) {
      return loop == null ? Kernel.NONE : loop.isWatched() ? loop.watcher : loop.unoptimised;
    } else if (!Intrinsics.isConstant(loop) || loop == null) {
      return Kernel.NONE;
    }
    loop.getTarget();
    return loop.kernel;
  }

  /** Returns a guess at the trips ahead. */
  @Hidden
  @ForceInline
  long trips(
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
      int i6) {
    int[] by = weights;
    int lengths =
        length(a0, by[0])
            + length(a1, by[1])
            + length(a2, by[2])
            + length(a3, by[3])
            + length(a4, by[4]);
    int ints =
        by[5] * i0 + by[6] * i1 + by[7] * i2 + by[8] * i3 + by[9] * i4 + by[10] * i5 + by[11] * i6;
    return Math.abs((long) (lengths + ints + by[ARGUMENTS]));
  }

  @Hidden
  @ForceInline
  private static int length(@Nullable Object array, int weight) {
    return weight != 0 && array != null && array.getClass().isArray()
        ? weight * Array.getLength(array)
        : 0;
  }

  /** Notes each entry, and runs no trips. */
  private static final class Watcher extends Kernel {
    private final Loop loop;

    Watcher(Loop loop) {
      this.loop = loop;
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
      long ahead = loop.trips(a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6);
      loop.trips += ahead;
      if (ahead < LONG_ENTRY) {
        return 0;
      }
      long[] seen = loop.sample;
      seen[0] = length(a0, 1);
      seen[1] = length(a1, 1);
      seen[2] = length(a2, 1);
      seen[3] = length(a3, 1);
      seen[4] = length(a4, 1);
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
      loop.longTrips += ahead;
      loop.longEntries++;
      long before = loop.work;
      loop.work = before + Math.max(ahead, LEAST_WORK);
      long laps = loop.work / LAP - before / LAP;
      if (laps > 0) {
        loop.lapped(laps);
      }
      return 0;
    }
  }
}
