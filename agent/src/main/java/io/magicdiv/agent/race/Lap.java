package io.magicdiv.agent.race;

/**
 * One contestant's progress in one slice.
 *
 * <p>A count may move in jumps: when a long loop ends, or when C2 stores it only then. So the lap
 * runs from one reading at which the count had just moved to another. Readings at which the
 * thread's clock stands still are not passed in, which makes a coarse clock and an idle thread
 * harmless.
 */
final class Lap {
  /** A jump is placed to within one reading, so a lap with jumps needs more of them. */
  private static final int READINGS_WITH_JUMPS = 16;

  private long latest;
  private long firstProgress;
  private long firstNanos;
  private long latestNanos;

  /** The readings since the first move, or -1 before that; and as of the latest move. */
  private int readings = -1;

  private int span;
  private boolean jumps;

  Lap(long progress) {
    latest = progress;
  }

  /** Returns whether the count has moved. */
  boolean read(long busyNanos, long progress) {
    boolean moved = progress != latest;
    if (readings >= 0) {
      readings++;
      jumps |= !moved;
    } else if (moved) {
      readings = 0;
      firstProgress = progress;
      firstNanos = busyNanos;
    }
    if (moved) {
      latest = progress;
      latestNanos = busyNanos;
      span = readings;
    }
    return moved;
  }

  boolean spans(int wantedReadings) {
    return span >= (jumps ? Math.max(READINGS_WITH_JUMPS, wantedReadings) : wantedReadings);
  }

  /** Returns the progress for each second. */
  double rate() {
    return 1e9 * (double) (latest - firstProgress) / (double) (latestNanos - firstNanos);
  }
}
