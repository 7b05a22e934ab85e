package io.magicdiv.agent.live;

import io.magicdiv.agent.race.Verdict;
import io.magicdiv.agent.runtime.Racing;
import io.magicdiv.formats.LiveState;
import java.util.List;

/** A site against its own instruction. */
final class SiteHeat extends Heat {
  private final LiveSite site;
  private final boolean hasCandidate;
  private final boolean behindKernel;
  private final Racing form;

  /** Creates the race. A site that has used its races up only goes back to the form as written. */
  SiteHeat(Steward steward, LiveSite site, boolean behindKernel) {
    super(steward, List.of(site));
    this.site = site;
    this.behindKernel = behindKernel;
    this.hasCandidate = site.races++ < MAX_RACES && site.prepare(steward.hasRoomForTable());
    if (!hasCandidate) {
      site.dropCandidate();
    }
    this.form = new Racing(site.candidate(), site.table != null && !site.table.holdsOne());
  }

  @Override
  public int arms() {
    return hasCandidate ? 2 : 1;
  }

  @Override
  public void start() {
    site.take(form, behindKernel);
    steward.listener.settled(site.site, LiveState.RACING);
  }

  @Override
  public long progress(int arm) {
    return (arm == 0 ? form.asWritten : form.byCandidate).get();
  }

  @Override
  public long takeVisitor() {
    return form.visitor.take();
  }

  @Override
  public long warmUp(int arm) {
    return arm == 0 ? 0 : learning();
  }

  @Override
  public boolean isKnownToJit() {
    return form.sawConstant;
  }

  @Override
  public void finish(Verdict verdict) {
    abandon();
    settle(
        site,
        verdict.winner() > 0,
        behindKernel,
        cause(verdict),
        figures(verdict, List.of(site.candidateName())));
  }
}
