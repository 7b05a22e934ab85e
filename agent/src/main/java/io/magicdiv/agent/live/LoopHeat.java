package io.magicdiv.agent.live;

import io.magicdiv.agent.race.Verdict;
import io.magicdiv.agent.runtime.Kernel;
import io.magicdiv.agent.runtime.Racing;
import io.magicdiv.agent.runtime.RacingLoop;
import io.magicdiv.core.DeferredKernel;
import io.magicdiv.formats.LiveState;
import io.magicdiv.formats.RaceFigures;
import java.util.ArrayList;
import java.util.List;

/** A loop against its kernels, and against itself with its sites' candidates. */
final class LoopHeat extends Heat {
  private final LiveLoop loop;
  private final List<DeferredKernel.Candidate> candidates;
  private final Kernel[] kernels;
  private final RacingLoop form;
  private final List<Racing> siteForms = new ArrayList<>();
  private boolean sitesHaveCandidates;

  LoopHeat(Steward steward, LiveLoop loop, List<LiveSite> sites, DeferredKernel.Built built) {
    super(steward, sites);
    this.loop = loop;
    this.candidates = built.candidates();
    this.kernels = steward.workshop.kernels(built);
    this.form = new RacingLoop(loop.loop, kernels);
    for (LiveSite site : sites) {
      sitesHaveCandidates |= site.prepare(steward.hasRoomForTable());
      siteForms.add(new Racing.WithLoop(site.candidate()));
    }
    loop.heat = this;
  }

  @Override
  void abandon() {
    super.abandon();
    loop.heat = null;
  }

  @Override
  public void retire() {
    loop.retire();
  }

  @Override
  public int arms() {
    return 2 + kernels.length;
  }

  /** The sites come first, since they keep C2 from aborting on what the kernel leaves. */
  @Override
  public void start() {
    for (int index = 0; index < sites.size(); index++) {
      sites.get(index).take(siteForms.get(index), true);
      steward.listener.settled(sites.get(index).site, LiveState.RACING);
    }
    loop.take(form);
    steward.listener.settled(loop.loop, LiveState.RACING);
  }

  @Override
  public long progress(int arm) {
    return form.trips(arm);
  }

  @Override
  public long takeVisitor() {
    return form.visitor.take();
  }

  /** A kernel's speed does not depend on how its loop is compiled, but its rivals' does. */
  @Override
  public long warmUp(int arm) {
    return arm > 1
        ? Kernel.unoptimisedPasses()
        : form.unoptimisedTrips() + (arm == 1 ? learning() : 0);
  }

  @Override
  public boolean isKnownToJit() {
    return false;
  }

  /**
   * A hook hides from C2 where the counter starts, and a guard keeps it from vectorising. Neither
   * matters beside the divider, but they may halve the speed of a loop whose divisors C2 knows.
   */
  private boolean wasUnfair(Verdict verdict) {
    boolean any = false;
    for (int index = 0; index < sites.size(); index++) {
      any |=
          siteForms.get(index).sawConstant
              && (sites.get(index).isBesideFault()
                  || verdict.winner() == 0
                  || verdict.speedUps().get(verdict.winner() - 1) < 2);
    }
    return any;
  }

  @Override
  public void finish(Verdict raced) {
    abandon();
    Verdict verdict =
        wasUnfair(raced)
            ? new Verdict(Verdict.Outcome.KNOWN_TO_JIT, 0, raced.rate(), List.of())
            : raced.winner() == 1 && !sitesHaveCandidates
                ? new Verdict(Verdict.Outcome.LOST, 0, raced.rate(), raced.speedUps())
                : raced;
    List<String> names = new ArrayList<>(List.of(sitesHaveCandidates ? "live sites" : ""));
    for (DeferredKernel.Candidate candidate : candidates) {
      names.add(candidate.name());
    }
    RaceFigures figures = figures(verdict, names);
    int winner = verdict.winner();
    loop.hasKernel = winner > 1;
    loop.take(loop.hasKernel ? kernels[winner - 2] : Kernel.NONE);
    for (LiveSite site : sites) {
      settle(
          site,
          winner == 1,
          loop.hasKernel,
          loop.hasKernel ? "its loop has a kernel" : cause(verdict),
          loop.hasKernel ? null : figures);
    }
    if (loop.hasKernel) {
      steward.listener.built(loop.loop, candidates.get(winner - 2).plans());
    }
    LiveState state =
        loop.hasKernel
            ? LiveState.BUILT
            : LiveState.resting(
                winner == 1 ? "no kernel was clearly faster than its live sites" : cause(verdict));
    steward.settled(
        loop,
        verdict.outcome() == Verdict.Outcome.SELDOM,
        figures == null ? state : state.after(figures.withRecompilations(loop.recompilations)));
  }
}
