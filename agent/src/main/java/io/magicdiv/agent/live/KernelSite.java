package io.magicdiv.agent.live;

import io.magicdiv.agent.hook.MagicDivLoop;
import io.magicdiv.core.DeferredKernel;
import io.magicdiv.core.scan.LoopOutline;
import io.magicdiv.core.strategy.Reason;
import io.magicdiv.core.strategy.Strips;
import io.magicdiv.core.target.Costs;
import io.magicdiv.formats.LiveState;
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

  private final @Nullable DeferredKernel deferred;
  private final long[] latest = new long[LoopOutline.ARGUMENTS];
  private final long[] sample = new long[LoopOutline.ARGUMENTS];
  private final Pauses pauses = new Pauses();
  private long trips;
  private int shortEntries;
  private long shortTrips;
  private int longEnough = Costs.LONG_TRIPS;
  private boolean paused;

  /** Creates the site. A class that a tool has copied from elsewhere has no kernel to be built. */
  KernelSite(int code, Learner learner, @Nullable DeferredKernel deferred) {
    super(code, learner);
    this.deferred = deferred;
    fingerprint = deferred == null ? 0 : deferred.fingerprint();
    arguments = latest;
    stage = new Stage(this, null, 0);
  }

  /** Threads may lose each other's counts, which only steer speed. */
  @Override
  protected void observeEntry() {
    Stage now = stage;
    if (now == null || now.requested) {
      return;
    }
    long ahead = deferred == null ? 0 : deferred.estimateTrips(latest);
    if (ahead > longEnough || learner.eager) {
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
  void advance(Stage ended) throws Throwable {
    if (paused) {
      Stage look = new Stage(this, null, 0);
      trips = 0;
      shortEntries = 0;
      shortTrips = 0;
      paused = false;
      stage = look;
      setTarget(WATCHING);
      return;
    }
    if (deferred == null) {
      rest(0, "its class was rewritten elsewhere");
      return;
    }
    DeferredKernel.Result built = trips < ENOUGH_TRIPS ? null : deferred.build(sample.clone());
    longEnough = built == null ? longEnough : built.minTrips;
    for (int number : deferred.liveSites()) {
      if (numbered(number) instanceof LiveSite site) {
        site.noteLoop(
            (double) (trips + shortTrips) / (double) Math.max(shortEntries, 1),
            built != null && built.reason == Reason.BUSY_LOOP && !learner.eager);
      }
    }
    if (built == null || deferred.estimateTrips(sample) < longEnough && !learner.eager) {
      rest(pauses.next(), "it runs few trips at a time");
      paused = true;
    } else {
      install(built);
    }
  }

  private void install(DeferredKernel.Result built) throws ReflectiveOperationException {
    if (built.classFile == null) {
      rest(0, built.reason == null ? "no kernel fits it" : "a kernel would be no faster");
      return;
    }
    if (built.needsWorkspace) {
      Runtime machine = Runtime.getRuntime();
      long affordable = 1 + machine.maxMemory() / 100 / WORKSPACE_BYTES;
      MagicDivLoop.provide(
          (int) Math.min(2L * machine.availableProcessors(), affordable),
          Strips.BUFFERS,
          Strips.LENGTH);
    }
    Class<?> type = learner.hook().defineHiddenClass(built.classFile, true).lookupClass();
    kernel = (MagicDivLoop) type.getConstructor().newInstance();
    setTarget(BUILT);
    learner.built(number(code), built.plans);
    settle(new Stage(this, null, 0), 0, LiveState.BUILT);
  }
}
