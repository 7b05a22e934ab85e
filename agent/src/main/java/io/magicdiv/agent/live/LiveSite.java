package io.magicdiv.agent.live;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.hook.MagicDivSite;
import io.magicdiv.agent.observation.SiteTallies;
import io.magicdiv.formats.LiveState;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A division that learns its divisors. The program's threads only count and ask; all else happens
 * on the learner's thread, with a fresh stack and none of the program's locks.
 */
final class LiveSite extends MagicDivSite {
  /** A site that runs fewer times than this gets no tallies. */
  private static final int COLD_EXECUTIONS = 256;

  private static final int WATCHED_THREADS = 16;

  private final Learner learner;
  private int coldExecutions;
  private @Nullable Policy policy;
  private volatile @Nullable Stage stage;

  LiveSite(int code, Learner learner) {
    super(code);
    this.learner = learner;
  }

  @Override
  protected void observe(long x, long d) {
    Stage now = stage;
    if (now == null && (learner.eager || ++coldExecutions > COLD_EXECUTIONS)) {
      now = warmUp();
    }
    if (now != null
        && now.tallies != null
        && !now.requested
        && now.tallies.divide(x, d) >= now.window) {
      learner.request(now);
    }
  }

  private synchronized Stage warmUp() {
    Stage now = stage;
    if (now == null) {
      policy = new Policy(learner.eager);
      now = look(policy);
      stage = now;
    }
    return now;
  }

  /**
   * Runs what the program's threads will: a first use near the end of a stack could leave a class
   * unusable.
   */
  void rehearse() {

    requireNonNull(warmUp().tallies).divide(0, 1);
  }

  private Stage look(Policy by) {
    return new Stage(
        this,
        new SiteTallies(by.capacity(), Long.MAX_VALUE, new AtomicInteger(WATCHED_THREADS)),
        by.window());
  }

  /** Divides by a divisor that the specialised site does not know, and asks for another look. */
  static long miss(Stage stage, long x, long d) {
    try {
      if (!stage.requested) {
        stage.site.learner.request(stage);
      }
    } catch (StackOverflowError e) {
      // The next miss asks again.
    }
    return asWritten(x, d, stage.site.code);
  }

  /** In check mode, passes a specialised result on if the original operation gives it too. */
  static long check(int code, long result, long x, long d) {
    if (result != asWritten(x, d, code)) {
      StackTraceElement site = new Throwable().getStackTrace()[1];
      throw new AssertionError(
          "magicdiv check failed at "
              + site.getClassName()
              + "."
              + site.getMethodName()
              + ":"
              + site.getLineNumber()
              + ": live site gave "
              + result
              + " for "
              + x
              + " by "
              + d);
    }
    return result;
  }

  boolean isIn(Stage asked) {
    return stage == asked;
  }

  /**
   * Ends the stage, unless it is over already: a look ends in a choice, and anything else in a
   * look.
   */
  void advance(Stage ended, Targets targets) throws Throwable {
    if (!isIn(ended)) {
      return;
    }
    Policy by = requireNonNull(policy);
    if (ended.tallies == null) {
      if (ended.requested) {
        by.missed((System.nanoTime() - ended.startNanos) / 1_000_000);
      }
      Stage look = look(by);
      setTarget(WATCHING);
      stage = look;
      return;
    }
    Choice choice = by.choose(ended.tallies.snapshot());
    Stage next = new Stage(this, null, 0);
    Targets.Target target = targets.of(code, choice, next);
    choice = target.servesAll() ? choice : by.withoutMisses(choice);
    setTarget(target.divisors().isEmpty() ? RESTING : target.handle());
    stage = next;
    learner.settled(
        code,
        next,
        choice.pauseMillis(),
        target.divisors().isEmpty()
            ? LiveState.resting(choice.cause())
            : LiveState.specialised(target.divisors()));
  }

  /** Makes the site a plain division for good. */
  void abandon(String cause) {
    Stage last = new Stage(this, null, 0);
    setTarget(RESTING);
    stage = last;
    learner.settled(code, last, 0, LiveState.resting(cause));
  }
}
