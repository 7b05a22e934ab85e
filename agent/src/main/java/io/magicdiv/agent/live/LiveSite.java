package io.magicdiv.agent.live;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.observation.Observation;
import io.magicdiv.agent.observation.SiteTallies;
import io.magicdiv.core.DeferredKernel;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.lower.SiteCode;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.strategy.Reason;
import io.magicdiv.core.target.Costs;
import io.magicdiv.formats.LiveState;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A division that learns its divisors. */
final class LiveSite extends LearningSite {
  /** A site that runs fewer times than this gets no tallies. */
  private static final int COLD_EXECUTIONS = 256;

  private static final int WATCHED_THREADS = 16;

  private long executions;
  private volatile boolean onlyCounts;
  private boolean restsForLoop;
  private boolean sawNegative;
  private boolean sawSeveralDivisors;
  private @Nullable Policy policy;

  LiveSite(int code, Learner learner) {
    super(code, learner);
  }

  @Override
  protected void observe(long x, long d) {
    Stage now = stage;
    if (now == null && (learner.eager || ++executions > COLD_EXECUTIONS) && !onlyCounts) {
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

  /** Runs what the program's threads will. */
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
        stage.missedNegative = x < 0;
        stage.site.learner.request(stage);
      }
    } catch (StackOverflowError e) {
      // The next miss asks again.
    }
    return asWritten(x, d, stage.site.code());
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

  /**
   * Hears, on the learner's thread, how long the loop around the site runs, and why it has no
   * kernel.
   */
  void noteLoop(DeferredKernel loop, double meanTrips, @Nullable Reason refusal)
      throws MalformedClassException {
    boolean rested = restsForLoop;
    String cause = causeToRest(loop, meanTrips, refusal);
    restsForLoop = cause != null;
    if (cause != null && !rested) {
      rest(0, cause);
    } else if (rested && !restsForLoop) {
      stage = null;
      setTarget(WATCHING);
    }
  }

  private @Nullable String causeToRest(
      DeferredKernel loop, double meanTrips, @Nullable Reason refusal)
      throws MalformedClassException {
    if (refusal == Reason.BUSY_LOOP) {
      return "its loop's other work hides the divider";
    }
    if (refusal == Reason.CONSTANT_CALLER) {
      return "a caller passes a constant divisor";
    }
    return meanTrips < Costs.LIVE_TRIPS && !gainsInFewTrips(loop, meanTrips)
        ? "its loop runs too few trips at a time"
        : null;
  }

  private boolean gainsInFewTrips(DeferredKernel loop, double meanTrips)
      throws MalformedClassException {
    return meanTrips >= Costs.LIVE_LONG_QUOTIENT_TRIPS
        && isLongQuotient()
        && (!sawSeveralDivisors || loop.isChain(number(code)));
  }

  /** Only counts its executions, until {@link #stopCounting}; and then learns afresh. */
  void startCounting() {
    onlyCounts = true;
    stage = null;
    setTarget(WATCHING);
  }

  void stopCounting() {
    onlyCounts = false;
  }

  /** Returns how often it has run while it was cold or counting. */
  long executions() {
    return executions;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isSpecialised() {
    return getTarget() != WATCHING && getTarget() != RESTING;
  }

  private boolean isLongQuotient() {
    SiteCode operation = new SiteCode(code);
    return operation.division().type() == NumberType.LONG && !operation.remainder();
  }

  /** A look ends in a choice, and anything else in a look. */
  @Override
  void advance(Stage ended) throws Throwable {
    Policy by = requireNonNull(policy);
    if (ended.tallies == null) {
      if (ended.requested) {
        by.missed((System.nanoTime() - ended.startNanos) / 1_000_000);
        sawNegative |= ended.missedNegative;
      }
      Stage look = look(by);
      setTarget(WATCHING);
      stage = look;
      return;
    }
    Observation seen = ended.tallies.snapshot();
    sawNegative |= seen.dividendBits() < 0;
    sawSeveralDivisors = seen.changes() > 1;
    Choice choice = by.choose(seen);
    Stage next = new Stage(this, null, 0);
    Targets.Specialised target = learner.targets().of(code, choice, sawNegative, next);
    choice = target.servesAll() ? choice : by.withoutMisses(choice);
    setTarget(target.divisors().isEmpty() ? RESTING : target.handle());
    settle(
        next,
        choice.pauseMillis(),
        target.divisors().isEmpty()
            ? LiveState.resting(choice.cause())
            : LiveState.specialised(target.divisors()));
  }
}
