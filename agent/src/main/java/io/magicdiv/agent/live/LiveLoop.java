package io.magicdiv.agent.live;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.runtime.Alternating;
import io.magicdiv.agent.runtime.Kernel;
import io.magicdiv.agent.runtime.Loop;
import io.magicdiv.agent.runtime.RacingLoop;
import io.magicdiv.agent.runtime.Site;
import io.magicdiv.core.DeferredKernel;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.formats.LiveState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the agent keeps for a loop that has a hook. */
public final class LiveLoop {
  /**
   * A loop has its kernels built after so many laps: 32,768 trips, or 128 long entries. C2 may take
   * it over from 40,000 trips on, and then it no longer counts.
   */
  static final int LAPS_TO_BUILD = 32;

  /** A race of longer entries than these would take most of a minute. */
  private static final long MOST_TRIPS = 1 << 25;

  final Loop loop;
  final Origin origin;
  final List<Site> sites = new ArrayList<>(1);

  /** Is dropped once the loop has had its last race. */
  @Nullable DeferredKernel deferred;

  @Nullable Heat heat;
  int races;
  int recompilations;
  boolean hasKernel;
  boolean isRacing;
  private @Nullable Boolean getsConstantDivisor;

  public LiveLoop(long ticket, DeferredKernel deferred, Origin origin) {
    List<Integer> tripWeights = deferred.outline().tripWeights();
    int[] weights = new int[tripWeights.size()];
    for (int index = 0; index < weights.length; index++) {
      weights[index] = tripWeights.get(index);
    }
    this.loop = new Loop(ticket, weights);
    this.deferred = deferred;
    this.origin = origin;
    loop.listen(LAPS_TO_BUILD);
    loop.attachment = this;
  }

  public Loop loop() {
    return loop;
  }

  public void add(Site site) {
    sites.add(site);
    site.enclosing = this;
  }

  /**
   * Returns whether most of its trips are in entries that suit a kernel, so that its sites should
   * race with it.
   */
  boolean runsLong() {
    return deferred != null
        && !loop.isRetired()
        && 2 * loop.longTrips > loop.trips
        && !runsTooLong();
  }

  boolean getsConstantDivisor() {
    try {
      if (getsConstantDivisor == null) {
        getsConstantDivisor =
            deferred != null && !sites.isEmpty() && deferred.getsConstantDivisor();
      }
      return getsConstantDivisor;
    } catch (MalformedClassException e) {
      return false;
    }
  }

  boolean runsTooLong() {
    return loop.longTrips > MOST_TRIPS * loop.longEntries;
  }

  /** The loop comes first, since its sites may keep C2 from aborting behind a kernel. */
  void retire() {
    loop.retire();
    for (Site site : sites) {
      site.retire();
    }
  }

  void take(Kernel kernel) {
    isRacing = kernel instanceof RacingLoop;
    recompilations += loop.setKernel(kernel) ? 1 : 0;
  }

  /** Check mode: builds the kernels at once, and has them take turns. */
  public void check(Workshop workshop, Listener listener) {
    loop.rest();
    DeferredKernel.Result result = workshop.build(requireNonNull(deferred), null, true);
    deferred = null;
    if (result instanceof DeferredKernel.Built built) {
      take(new Alternating(workshop.kernels(built)));
      listener.built(loop, built.candidates().get(built.candidates().size() - 1).plans());
      listener.settled(loop, LiveState.BUILT);
    } else if (result instanceof DeferredKernel.Refusal refusal) {
      listener.settled(loop, LiveState.resting(refusal.cause()));
    }
  }
}
