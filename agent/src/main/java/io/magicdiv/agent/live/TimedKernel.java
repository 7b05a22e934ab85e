package io.magicdiv.agent.live;

import io.magicdiv.agent.hook.MagicDivLoop;
import io.magicdiv.core.DeferredKernel;
import org.jspecify.annotations.Nullable;

/** Runs a kernel for its {@link Trial}, and ends the stage once that is decided. */
final class TimedKernel extends MagicDivLoop {
  final Trial trial;
  private final double dividerNanos = Pace.ofDivider();
  private final MagicDivLoop kernel;

  /** Reading the clock takes as long as dozens of trips. */
  private final long clockNanos = Pace.ofClock();

  private final int counter;
  private final int step;
  private final Stage stage;

  TimedKernel(
      MagicDivLoop kernel, DeferredKernel.Built built, double divisionsToBeat, Stage stage) {
    this.trial = new Trial(divisionsToBeat * dividerNanos);
    this.kernel = kernel;
    this.counter = built.counter();
    this.step = built.step();
    this.stage = stage;
  }

  /** Returns whether the divider has turned out far faster than the trial took it to be. */
  boolean wasTooEasy() {
    return 2 * Pace.ofDivider() < dividerNanos;
  }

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
      long nanos = System.nanoTime() - start - clockNanos;
      long trips = (counter < 0 ? result : result(result, counter)) / step;
      if (trial.note(trips, nanos) && !stage.requested) {
        stage.site.learner.request(stage);
      }
    } catch (StackOverflowError | OutOfMemoryError e) {
      // The trips have run, so the loop must get the result.
    }
    return result;
  }
}
