package io.magicdiv.agent.live;

import io.magicdiv.agent.observation.SiteTallies;
import org.jspecify.annotations.Nullable;

/** A site's time under one target. A request that comes late finds that its stage is over. */
final class Stage implements Comparable<Stage> {
  final LearningSite site;

  /** What the site is seeing, if it is watching. */
  final @Nullable SiteTallies tallies;

  /** After how many executions on one thread it has seen enough. */
  final int window;

  final long startNanos = System.nanoTime();

  /** Whether the program has asked for the stage to end. The learner's lock guards writes. */
  boolean requested;

  @Nullable Stage nextRequested;

  /** Whether the miss that ended the stage had a negative dividend. */
  boolean missedNegative;

  /** When the stage ends in any case. */
  long dueNanos;

  Stage(LearningSite site, @Nullable SiteTallies tallies, int window) {
    this.site = site;
    this.tallies = tallies;
    this.window = window;
  }

  @Override
  public int compareTo(Stage other) {
    return Long.signum(dueNanos - other.dueNanos);
  }
}
