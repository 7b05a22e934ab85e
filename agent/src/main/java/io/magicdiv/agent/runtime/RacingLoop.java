package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.DontInline;
import io.magicdiv.agent.jdk.Hidden;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** A loop that takes its turns, and counts its trips on each arm. */
public final class RacingLoop extends Kernel {
  /**
   * So many trips reach C2's code for the loop even if its method is entered in the interpreter.
   */
  private static final int SELF_WARMING_TRIPS = 1 << 17;

  private static final int PENDING = Turn.LANES;
  private static final int UNOPTIMISED = Turn.LANES + 1;

  /** The id of a thread that came by out of turn. */
  public final Cell visitor;

  private final Loop loop;
  private final Kernel[] kernels;

  /** The finished trips for each lane; then the latest entry's, and those before C2 came. */
  private final long[] trips;

  private final boolean isOptimised;

  public RacingLoop(Loop loop, Kernel[] kernels) {
    this(loop, kernels, new long[UNOPTIMISED + 1], new Cell(), true);
  }

  private RacingLoop(Loop loop, Kernel[] kernels, long[] trips, Cell visitor, boolean isOptimised) {
    this.loop = loop;
    this.kernels = kernels;
    this.trips = trips;
    this.visitor = visitor;
    this.isOptimised = isOptimised;
  }

  Kernel unoptimised() {
    return new RacingLoop(loop, kernels, trips, visitor, false);
  }

  public long trips(int arm) {
    VarHandle.acquireFence();
    return trips[Turn.lane(arm)];
  }

  public long unoptimisedTrips() {
    return trips[UNOPTIMISED];
  }

  /** An entry's trips are counted at the next, so that the count moves as work ends. */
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
    int lane = Turn.lane();
    if (lane >= Turn.LANES) {
      if (visitor.value == 0) {
        visitor.value = Threads.currentId();
      }
      return 0;
    }
    long ahead = Math.max(loop.trips(a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6), 1);
    trips[lane] += Math.max(trips[PENDING], 1);
    trips[PENDING] = ahead;
    if (!isOptimised && ahead < SELF_WARMING_TRIPS) {
      trips[UNOPTIMISED] += ahead;
    }
    return lane == Turn.AS_WRITTEN || lane == Turn.SITES
        ? 0
        : kernels[Math.min(lane - Turn.FIRST_KERNEL, kernels.length - 1)].enter(
            a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2);
  }
}
