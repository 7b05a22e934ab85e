package io.magicdiv.agent.live;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.race.Referee;
import io.magicdiv.agent.race.Verdict;
import io.magicdiv.agent.runtime.Bell;
import io.magicdiv.agent.runtime.Constant;
import io.magicdiv.agent.runtime.Form;
import io.magicdiv.agent.runtime.Kernel;
import io.magicdiv.agent.runtime.Site;
import io.magicdiv.agent.runtime.Slot;
import io.magicdiv.core.DeferredKernel;
import io.magicdiv.formats.LiveState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The agent's thread. It has a fresh stack and none of the program's locks, and sleeps unless a
 * slot rings, a race is on, or a table is due for a look.
 */
public final class Steward implements Runnable {
  /** The most loops that have kernels, or race them, at one time. */
  private static final int MAX_KERNEL_LOOPS = 256;

  /**
   * After this long, a site that is still interpreted is not just waiting for its own
   * recompilation.
   */
  private static final long RECOMPILED_NANOS = 3_000_000_000L;

  /** So many hot laps before C2 has come are evidence of a new caller. */
  private static final int LAPS_OF_NEW_CALLER = 32;

  private static final long FIRST_PAUSE_NANOS = 1_000_000_000;

  private static final String CONSTANT_CALLER =
      "a caller passes a constant divisor, which the JIT reduces";

  final Workshop workshop;
  final Listener listener;
  private final Runnable housekeeping;
  private final JvmClock clock = new JvmClock();
  private final Referee referee = new Referee(clock, clock);
  private final Tables tables = new Tables();
  private final Set<LiveSite> constants = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<LiveLoop> kernelLoops = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Creates the steward, which runs {@code housekeeping} whenever it is woken. */
  public Steward(Workshop workshop, Listener listener, Runnable housekeeping) {
    this.workshop = workshop;
    this.listener = listener;
    this.housekeeping = housekeeping;
    standBack(0);
  }

  @Override
  public void run() {
    long pause = FIRST_PAUSE_NANOS;
    boolean failed = false;
    while (true) {
      try {
        if (failed) {
          standBack(pause);
          pause *= pause < 64 * FIRST_PAUSE_NANOS ? 2 : 1;
        }
        long rest = workOrCallOff();
        failed = false;
        pause = FIRST_PAUSE_NANOS;
        clock.pause(rest);
      } catch (Throwable e) {
        // The heap is full, or the program stops every thread that it finds.
        failed = true;
      }
    }
  }

  /**
   * The program may recover from a full heap. Each try costs it a collection, so they grow rare.
   * This must need no heap itself, so it is run once at the start, which links it and the handler
   * above.
   */
  private void standBack(long nanos) {
    requireNonNull(Throwable.class);
    clock.close();
    for (long end = clock.now() + nanos, left = nanos; left >= 0; left = end - clock.now() - 1) {
      clock.pause(left);
    }
  }

  private long workOrCallOff() {
    try {
      return work();
    } catch (RuntimeException | LinkageError | AssertionError e) {
      clock.close();
      referee.callOff();
      listener.failed(e);
      return FIRST_PAUSE_NANOS;
    }
  }

  boolean hasRoomForTable() {
    return tables.hasRoom();
  }

  /** Returns how long the thread may sleep. */
  private long work() {
    housekeeping.run();
    while (Bell.answer()) {
      for (int pigeonhole = 0; pigeonhole < Bell.PIGEONHOLES; pigeonhole++) {
        Slot slot = Bell.take(pigeonhole);
        if (slot != null && !slot.isRetired()) {
          answer(slot);
        }
      }
    }
    for (LiveSite site : tables.tend(clock.now())) {
      race(site);
    }
    long rest = Math.min(referee.step(), tables.untilDue(clock.now()));
    // A pause within a race may have used up the permit that a ring left.
    return Bell.isRinging() ? 0 : rest;
  }

  private void answer(Slot slot) {
    try {
      slot.rest();
      if (slot instanceof Site site) {
        answer(live(site));
      } else if (slot.attachment instanceof LiveLoop loop && loop.heat == null) {
        race(loop);
      }
    } catch (OutOfMemoryError e) {
      Bell.ring(slot.number);
      throw e;
    } catch (RuntimeException | LinkageError e) {
      if ((slot instanceof Site site ? site.enclosing : slot.attachment) instanceof LiveLoop loop) {
        loop.retire();
      }
      slot.retire();
      listener.settled(slot, LiveState.resting(e.toString()));
      listener.failed(e);
    }
  }

  private LiveSite live(Site site) {
    if (site.attachment instanceof LiveSite known) {
      return known;
    }
    LiveSite fresh = new LiveSite(site, workshop);
    site.attachment = fresh;
    return fresh;
  }

  private void answer(LiveSite site) {
    Constant constant = site.constant;
    LiveLoop loop = loopOf(site);
    if (site.site.throwsOften()) {
      withdraw(site);
      site.dropCandidate();
      site.take(Form.THROWING, loop != null && (loop.hasKernel || loop.heat != null));
      listener.settled(site.site, LiveState.resting("its divisor is often zero"));
    } else if (constant != null && constant.hasMissed()) {
      loosen(site);
    } else if (site.table != null && site.table.isOutgrown()) {
      raceAgain(site);
    } else if (site.heat != null || constant != null || site.table != null) {
      site.site.rest();
    } else if (site.recompilations > 0 && clock.now() - site.changedAt < RECOMPILED_NANOS) {
      site.site.listen(LAPS_OF_NEW_CALLER);
    } else if (loop != null && loop.heat == null && loop.races == 0 && loop.runsLong()) {
      // It will race with its loop, and goes on looking at its divisors until then.
      site.site.listen(LAPS_OF_NEW_CALLER);
    } else if (loop == null || !loop.hasKernel) {
      race(site);
    }
  }

  private static @Nullable LiveLoop loopOf(LiveSite site) {
    return site.site.enclosing instanceof LiveLoop loop ? loop : null;
  }

  /**
   * A constant has met another divisor, and its callers are being compiled again in any case. The
   * constants of its class are likely to share them, and go with it, so that a setting which
   * changes one after another costs one recompilation.
   */
  private void loosen(LiveSite missed) {

    boolean isNewDivisor =
        missed.site.divisor != 0 && !missed.divisors().contains(missed.site.divisor);
    List<LiveSite> together = new ArrayList<>(List.of(missed));
    for (LiveSite other : constants) {
      if (isNewDivisor && other != missed && other.site.origin == missed.site.origin) {
        together.add(other);
      }
    }
    for (LiveSite site : together) {
      site.moves |= isNewDivisor;
      raceAgain(site);
    }
  }

  private void raceAgain(LiveSite site) {
    LiveLoop loop = loopOf(site);
    if (loop != null && loop.heat != null && loop.heat == site.heat) {
      withdraw(site);
      race(loop);
    } else {
      race(site);
    }
  }

  private void withdraw(LiveSite site) {
    Heat heat = site.heat;
    if (heat instanceof SiteHeat || heat != null && !site.site.throwsOften()) {
      referee.withdraw(heat);
      heat.abandon();
    }
    tables.remove(site);
    constants.remove(site);
  }

  private void race(LiveSite site) {
    withdraw(site);
    LiveLoop loop = loopOf(site);
    if (loop != null && loop.getsConstantDivisor()) {
      listener.settled(site.site, LiveState.resting(CONSTANT_CALLER));
      return;
    } else if (loop != null && loop.races == 0) {
      listener.settled(
          loop.loop,
          LiveState.resting(
              loop.runsTooLong()
                  ? "it is entered too seldom to be timed"
                  : "it runs few trips at a time"));
    }
    SiteHeat heat = new SiteHeat(this, site, loop != null && loop.hasKernel);
    if (heat.arms() == 1 && site.recompilations == 0) {
      heat.finish(new Verdict(Verdict.Outcome.UNRACED, 0, 0, List.of()));
    } else {
      referee.enter(heat, site.site.isAsWritten() ? site.site.pace() : Referee.URGENT);
    }
  }

  private void race(LiveLoop loop) {
    List<LiveSite> sites = new ArrayList<>();
    boolean divisorsVary = loop.sites.isEmpty();
    for (Site site : loop.sites) {
      sites.add(live(site));
      divisorsVary |= site.changes > 1;
    }
    loop.races++;
    DeferredKernel.Result result = build(loop, divisorsVary);
    if (result instanceof DeferredKernel.Built built) {
      for (LiveSite site : sites) {
        withdraw(site);
      }
      kernelLoops.add(loop);
      referee.enter(
          new LoopHeat(this, loop, sites, built),
          loop.isRacing ? Referee.URGENT : loop.loop.pace());
    } else if (result instanceof DeferredKernel.Refusal refusal) {
      loop.take(Kernel.NONE);
      settled(loop, false, LiveState.resting(refusal.cause()));
      for (LiveSite site : sites) {
        if (site.heat == null
            && (site.site.isAsWritten()
                ? site.races == 0 && site.site.executions > 0
                : !constants.contains(site) && !tables.contains(site))) {
          race(site);
        }
      }
    }
  }

  private DeferredKernel.Result build(LiveLoop loop, boolean divisorsVary) {
    for (Iterator<LiveLoop> each = kernelLoops.iterator(); each.hasNext(); ) {
      if (each.next().loop.isRetired()) {
        each.remove();
      }
    }
    DeferredKernel deferred = loop.deferred;
    if (deferred == null || loop.races > Heat.MAX_RACES || loop.loop.isRetired()) {
      return new DeferredKernel.Refusal("it has had all its races");
    } else if (loop.runsTooLong()) {
      return new DeferredKernel.Refusal("it is entered too seldom to be timed");
    } else if (loop.getsConstantDivisor()) {
      return new DeferredKernel.Refusal(CONSTANT_CALLER);
    } else if (!loop.origin.isAsWritten()) {
      return new DeferredKernel.Refusal("a native agent has changed its class");
    }
    return kernelLoops.size() >= MAX_KERNEL_LOOPS
        ? new DeferredKernel.Refusal("too many loops have kernels")
        : workshop.build(deferred, loop.loop.sample.clone(), divisorsVary);
  }

  /** Hears that a site has its final form. */
  void settled(LiveSite site, boolean won, LiveState state) {
    for (Iterator<LiveSite> each = constants.iterator(); each.hasNext(); ) {
      if (each.next().site.isRetired()) {
        each.remove();
      }
    }
    if (won && site.table != null) {
      tables.add(site, clock.now());
    } else if (won) {
      constants.add(site);
    } else if (site.recompilations > 0 && site.races < Heat.MAX_RACES) {
      site.site.listen(LAPS_OF_NEW_CALLER);
    }
    listener.settled(site.site, state);
  }

  /** Hears that a loop has its final form. One that was not timed may ring again. */
  void settled(LiveLoop loop, boolean mayRaceAgain, LiveState state) {
    if (!loop.hasKernel) {
      kernelLoops.remove(loop);
    }
    if (mayRaceAgain && loop.races < Heat.MAX_RACES) {
      loop.loop.listen(LiveLoop.LAPS_TO_BUILD);
    } else {
      loop.deferred = null;
    }
    listener.settled(loop.loop, state);
  }
}
