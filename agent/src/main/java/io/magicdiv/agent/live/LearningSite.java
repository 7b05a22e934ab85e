package io.magicdiv.agent.live;

import io.magicdiv.agent.hook.MagicDivSite;
import io.magicdiv.formats.LiveState;
import org.jspecify.annotations.Nullable;

/**
 * A site that passes through {@link Stage}s. The program's threads only count and ask; all else
 * happens on the learner's thread, with a fresh stack and none of the program's locks.
 */
abstract class LearningSite extends MagicDivSite {
  final Learner learner;
  volatile @Nullable Stage stage;

  LearningSite(int code, Learner learner) {
    super(code);
    this.learner = learner;
  }

  /** Ends the current stage, and starts the next. */
  abstract void advance(Stage ended) throws Throwable;

  /** Runs as written from now on, and says so. A pause of 0 never ends. */
  final void rest(long pauseMillis, String cause) {
    stopWatching();
    settle(new Stage(this, null, 0), pauseMillis, LiveState.resting(cause));
  }

  /** Allocates nothing. */
  final void stopWatching() {
    setTarget(RESTING);
  }

  final void settle(Stage next, long pauseMillis, LiveState state) {
    stage = next;
    learner.settled(number(code), next, pauseMillis, state);
  }

  final int code() {
    return code;
  }
}
