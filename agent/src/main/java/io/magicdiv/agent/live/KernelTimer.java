package io.magicdiv.agent.live;

import io.magicdiv.agent.hook.MagicDivLoop;
import io.magicdiv.core.DeferredKernel;

/**
 * Turns a kernel's calls into trips and times for its {@link Trial}, and ends the stage once that
 * is decided.
 */
final class KernelTimer {
  final Trial trial;
  private final double dividerNanos = Pace.ofDivider();

  /** Reading the clock takes as long as dozens of trips. */
  private final long clockNanos = Pace.ofClock();

  private final int counter;
  private final int step;
  private final Stage stage;

  KernelTimer(DeferredKernel.Built built, double divisionsToBeat, Stage stage) {
    this.trial = new Trial(divisionsToBeat * dividerNanos);
    this.counter = built.counter();
    this.step = built.step();
    this.stage = stage;
  }

  /** Returns whether the divider has turned out far faster than the trial took it to be. */
  boolean wasTooEasy() {
    return 2 * Pace.ofDivider() < dividerNanos;
  }

  void note(int result, long nanos) {
    long trips = (counter < 0 ? result : MagicDivLoop.result(result, counter)) / step;
    if (trial.note(trips, nanos - clockNanos) && !stage.requested) {
      stage.site.learner.request(stage);
    }
  }
}
