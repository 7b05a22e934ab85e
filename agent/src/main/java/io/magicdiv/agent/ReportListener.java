package io.magicdiv.agent;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.live.Listener;
import io.magicdiv.agent.runtime.Loop;
import io.magicdiv.agent.runtime.Slot;
import io.magicdiv.core.SiteReport;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.formats.LiveState;
import io.magicdiv.formats.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Puts what becomes of sites and loops in the report, and says it if the agent is verbose. */
final class ReportListener implements Listener {
  private final @Nullable Report report;
  private final boolean verbose;

  /** The reported sites, by the number of their live site or of their loop. */
  private final Map<Integer, List<SiteReport>> hooked = new ConcurrentHashMap<>();

  ReportListener(@Nullable Report report, boolean verbose) {
    this.report = report;
    this.verbose = verbose;
  }

  /** Adds the sites of a class, whose numbers may have been another's before. */
  void add(List<SiteReport> sites) {
    Map<Integer, List<SiteReport>> numbered = new HashMap<>();
    for (SiteReport site : sites) {
      SiteReport listed = report == null ? null : report.add(site);
      for (int number : new int[] {site.liveNumber(), site.loopNumber()}) {
        if (listed != null && number >= 0) {
          numbered.putIfAbsent(number, new ArrayList<>());
          requireNonNull(numbered.get(number)).add(listed);
        }
        hooked.remove(number);
      }
      if (verbose && site.plan() != null) {
        Console.say(
            "rewrote " + site.place() + ": " + site.operation() + ", " + site.plan().describe());
      }
    }
    hooked.putAll(numbered);
  }

  private List<SiteReport> sitesOf(Slot slot) {
    return Slot.numbered(slot.number) == slot
        ? hooked.getOrDefault(slot.number, List.of())
        : List.of();
  }

  @Override
  public void settled(Slot slot, LiveState state) {
    boolean isLoop = slot instanceof Loop;
    for (SiteReport site : sitesOf(slot)) {
      if (requireNonNull(report).setState(site, isLoop, state) && verbose) {
        Console.say((isLoop ? "kernel " : "live site ") + site.place() + ": " + state.describe());
      }
    }
  }

  @Override
  public void built(Loop loop, List<@Nullable PlanSummary> plans) {
    List<SiteReport> sites = sitesOf(loop);
    // A full report may lack some of them.
    for (int index = 0; sites.size() == plans.size() && index < sites.size(); index++) {
      PlanSummary plan = plans.get(index);
      if (plan != null) {
        requireNonNull(report).setKernelPlan(sites.get(index), plan);
      }
    }
  }

  @Override
  public void failed(Throwable failure) {
    Console.failed("a site or a loop stays as written", failure);
  }
}
