package io.magicdiv.agent.live;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.hook.MagicDivLoop;
import io.magicdiv.core.DeferredKernel;
import io.magicdiv.core.scan.LoopOutline;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.strategy.Strips;
import io.magicdiv.core.target.Costs;
import io.magicdiv.formats.LiveState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop that has its kernel built once it has run long, and costs nothing while it runs short. */
final class KernelSite extends LearningSite {
  /**
   * The first kernel takes a tenth of a second to build, in the background, and so must be likely
   * to be used.
   */
  private static final long ENOUGH_TRIPS = 1 << 18;

  private static final int ENOUGH_SHORT_ENTRIES = 1 << 14;

  private static final long WORKSPACE_BYTES = 12L * Strips.BUFFERS * Strips.LENGTH;

  private static final String SELDOM = "its divisions seldom run";

  private final @Nullable DeferredKernel deferred;
  private final long[] latest = new long[LoopOutline.ARGUMENTS];
  private final long[] sample = new long[LoopOutline.ARGUMENTS];
  private final Pauses pauses = new Pauses();
  private long trips;
  private int shortEntries;
  private long shortTrips;
  private int longEnough = Costs.LONG_TRIPS;
  private boolean paused;
  private volatile @Nullable DivisionCount count;

  /** What was built at an earlier look, and could not be used then. */
  private DeferredKernel.@Nullable Result built;

  /** The kernel until it has passed its trial. */
  private @Nullable MagicDivLoop candidate;

  private volatile @Nullable KernelTimer timer;

  /** Creates the site. A class that a tool has copied from elsewhere has no kernel to be built. */
  KernelSite(int code, Learner learner, @Nullable DeferredKernel deferred) {
    super(code, learner);
    this.deferred = deferred;
    fingerprint = deferred == null ? 0 : deferred.fingerprint();
    watcher = MagicDivLoop.watcher(this, latest);
    stage = new Stage(this, null, 0);
  }

  /** Threads may lose each other's counts, which only steer speed. */
  @Override
  protected void observeEntry() {
    Stage now = stage;
    if (now == null || now.requested || onTrial != null) {
      return;
    }
    long ahead = deferred == null ? 0 : deferred.estimateTrips(latest);
    DivisionCount counting = count;
    if (counting != null) {
      trips = counting.enter(ahead);
    } else if (ahead > longEnough || learner.eager) {
      System.arraycopy(latest, 0, sample, 0, latest.length);
      trips += learner.eager ? ENOUGH_TRIPS : ahead;
    } else {
      shortEntries++;
      shortTrips += ahead;
    }
    if (trips >= ENOUGH_TRIPS || shortEntries >= ENOUGH_SHORT_ENTRIES) {
      learner.request(now);
    }
  }

  @Override
  protected void observeKernel(int result, long nanos) {
    requireNonNull(timer).note(result, nanos);
  }

  @Override
  void advance(Stage ended) throws Throwable {
    DivisionCount counted = count;
    count = null;
    if (deferred == null) {
      rest(0, "its class was rewritten elsewhere");
    } else if (onTrial != null) {
      KernelTimer timed = requireNonNull(timer);
      onTrial = null;
      if (timed.trial.failed()) {
        pause("its kernel has not been faster");
      } else if (timed.wasTooEasy()) {
        install(requireNonNull(built));
      } else {
        adopt();
      }
    } else if (paused) {
      watch();
    } else if (counted == null) {
      decide(deferred);
    } else if (counted.finish()) {
      install(deferred.build(sample.clone(), true));
    } else {
      pause(SELDOM);
    }
  }

  private Stage watch() {
    Stage look = new Stage(this, null, 0);
    trips = 0;
    shortEntries = 0;
    shortTrips = 0;
    paused = false;
    stage = look;
    setTarget(WATCHING);
    return look;
  }

  private void pause(String cause) {
    rest(pauses.next(), cause);
    paused = true;
  }

  private void decide(DeferredKernel loop)
      throws MalformedClassException, ReflectiveOperationException {
    boolean runsLong = trips >= ENOUGH_TRIPS;
    if (runsLong && built == null) {
      Pace.warmUp();
      built = loop.build(sample.clone(), learner.eager);
      longEnough =
          built instanceof DeferredKernel.Built made
              ? Math.max(longEnough, made.minTrips())
              : longEnough;
    }
    DeferredKernel.Result result = runsLong ? built : null;
    DeferredKernel.Refusal refusal =
        result instanceof DeferredKernel.Refusal refused && !learner.eager ? refused : null;
    List<LiveSite> sites = new ArrayList<>();
    for (int number : loop.liveSites()) {
      if (numbered(number) instanceof LiveSite site) {
        sites.add(site);
        site.noteLoop(
            loop,
            (double) (trips + shortTrips) / (double) Math.max(shortEntries, 1),
            refusal == null ? null : refusal.reason());
      }
    }
    if (result == null || loop.estimateTrips(sample) < longEnough && !learner.eager) {
      pause("it runs few trips at a time");
    } else if (refusal == null || !refusal.dividesConditionally() || loop.liveSites().isEmpty()) {
      install(result);
    } else if (sites.size() < loop.liveSites().size()) {
      pause(SELDOM);
    } else {
      count = new DivisionCount(sites);
      learner.endAfter(watch(), pauses.next());
    }
  }

  private void install(DeferredKernel.Result result) throws ReflectiveOperationException {
    built = result;
    if (!(result instanceof DeferredKernel.Built made)) {
      boolean understood =
          result instanceof DeferredKernel.Refusal refusal && refusal.reason() != null;
      rest(0, understood ? "a kernel would be no faster" : "no kernel fits it");
      return;
    }
    candidate = candidate == null ? define(made) : candidate;
    learner.built(number(code), made.plans());
    if (learner.eager || !made.rivals().exist()) {
      adopt();
      return;
    }
    Stage trial = new Stage(this, null, 0);
    double toBeat = sitesAreSpecialised() ? made.rivals().specialised() : made.rivals().asWritten();
    timer = new KernelTimer(made, toBeat, trial);
    onTrial = candidate.timedFor(this);
    setTarget(WATCHING);
    settle(trial, 0, LiveState.BUILT);
  }

  private boolean sitesAreSpecialised() {
    List<Integer> numbers = requireNonNull(deferred).liveSites();
    boolean all = !numbers.isEmpty();
    for (int number : numbers) {
      all &= numbered(number) instanceof LiveSite site && site.isSpecialised();
    }
    return all;
  }

  private MagicDivLoop define(DeferredKernel.Built made) throws ReflectiveOperationException {
    if (made.needsWorkspace()) {
      Runtime machine = Runtime.getRuntime();
      long affordable = 1 + machine.maxMemory() / 100 / WORKSPACE_BYTES;
      MagicDivLoop.provide(
          (int) Math.min(2L * machine.availableProcessors(), affordable),
          Strips.BUFFERS,
          Strips.LENGTH);
    }
    Class<?> type = learner.hook().defineHiddenClass(made.classFile(), true).lookupClass();
    return (MagicDivLoop) type.getConstructor().newInstance();
  }

  private void adopt() {
    built = null;
    kernel = candidate;
    setTarget(BUILT);
    settle(new Stage(this, null, 0), 0, LiveState.BUILT);
  }
}
