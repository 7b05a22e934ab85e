package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import java.lang.invoke.VarHandle;

/**
 * Says which thread is racing, and on which <em>arm</em>: 0 is the code as written, 1 the sites'
 * candidates, and the rest are kernels. All else runs as written, and counts nothing.
 *
 * <p>Racing code reads it as a <em>lane</em>, which is numbered so that each test is a {@code <}.
 * C2 takes such a test to be even odds, where it has no profile.
 */
public final class Turn {
  static final int SITES = 0;
  static final int FIRST_KERNEL = 1;
  static final int AS_WRITTEN = 7;

  /** Any lane from here on means that it is not this thread's turn. */
  static final int LANES = 8;

  private static final int THREAD_BITS = (1 << 28) - 1;
  private static final Cell REREAD = new Cell();
  private static int turn;

  private Turn() {}

  public static void give(long thread, int arm) {
    turn = ((int) thread & THREAD_BITS) * LANES + lane(arm);
    REREAD.value = turn;
    VarHandle.fullFence();
  }

  /** No thread has the id 0. */
  public static void end() {
    give(0, 0);
  }

  static int lane(int arm) {
    return arm + AS_WRITTEN & LANES - 1;
  }

  /** C2 reads this once for a whole loop, and compiles the loop for each outcome. */
  @Hidden
  @ForceInline
  static int lane() {
    return turn ^ (Threads.currentId() & THREAD_BITS) * LANES;
  }

  /**
   * C2 reads this on every trip of a loop that writes any {@link Cell}. So even a loop that never
   * ends takes its turns, and it is compiled once: copies for each arm are large, and time less
   * truly.
   */
  @Hidden
  @ForceInline
  static int laneOfTrip() {
    return (int) REREAD.value ^ (Threads.currentId() & THREAD_BITS) * LANES;
  }
}
