package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Stable;

/** A site that takes its turns, and counts its executions on each arm. */
public class Racing extends Form {
  private static final int BY_ENTRY = 1;
  private static final int BY_TRIP = 2;

  @Stable public final Cell asWritten = new Cell();
  @Stable public final Cell byCandidate = new Cell();

  /** The id of a thread that came by out of turn. */
  @Stable public final Cell visitor = new Cell();

  @Stable final Form candidate;
  @Stable private final int pacing;

  /** Whether C2 has known the divisor in some caller. */
  public boolean sawConstant;

  /**
   * Creates the form.
   *
   * @param turnsByEntry whether a loop keeps its turn until it is entered again. Only then does C2
   *     take a table's lookup out of the loop, as it will after the race.
   */
  public Racing(Form candidate, boolean turnsByEntry) {
    this.candidate = candidate;
    this.pacing = turnsByEntry ? BY_ENTRY : BY_TRIP;
  }

  @Hidden
  @ForceInline
  @Override
  long divide(long x, long d, int code) {
    int lane = pacing == BY_ENTRY ? Turn.lane() : Turn.laneOfTrip();
    if (lane < Turn.AS_WRITTEN) {
      byCandidate.value++;
      return candidate.divide(x, d, code);
    } else if (lane < Turn.LANES) {
      asWritten.value++;
    } else if (visitor.value < 1) {
      visitor.value = Threads.currentId();
    }
    return Operations.asWritten(x, d, code);
  }

  @Hidden
  @ForceInline
  @Override
  long byConstant(long x, long d, int code) {
    sawConstant = true;
    return Operations.asWritten(x, d, code);
  }

  /** Its loop's hook counts for it, so the loop runs just as it would after the race. */
  public static final class WithLoop extends Racing {
    public WithLoop(Form candidate) {
      super(candidate, true);
    }

    @Hidden
    @ForceInline
    @Override
    long divide(long x, long d, int code) {
      return Turn.lane() < Turn.FIRST_KERNEL
          ? candidate.divide(x, d, code)
          : Operations.asWritten(x, d, code);
    }
  }
}
