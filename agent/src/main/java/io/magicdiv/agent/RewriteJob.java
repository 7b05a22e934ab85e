package io.magicdiv.agent;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.live.Learner;
import io.magicdiv.core.Outcome;
import io.magicdiv.core.Rewriter;
import io.magicdiv.core.Settings;
import io.magicdiv.core.SiteReport;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.target.Target;
import io.magicdiv.formats.AtomicFile;
import io.magicdiv.formats.LiveState;
import io.magicdiv.formats.ProfileFile;
import io.magicdiv.formats.Report;
import io.magicdiv.formats.ReportJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Speeds classes up. The rewriter, and ASM with it, loads only when a class needs it. */
final class RewriteJob implements ClassJob, Learner.Listener {
  /** How many of each kind of entry the report holds. */
  private static final int REPORT_LIMIT = 20_000;

  private final AgentOptions options;
  private final Target jvm = RunningJvm.describe();
  private final @Nullable Profile profile;
  private final @Nullable Report report;
  private final Loaders loaders;

  /** The reported sites, by the number of their live site or of their loop. */
  private final Map<Integer, List<SiteReport>> hooked = new ConcurrentHashMap<>();

  RewriteJob(AgentOptions options) throws IOException {
    this.options = options;
    Path profileFile = options.profile();
    Path reportFile = options.report();
    Path dumpDirectory = options.dump();
    profile = profileFile == null ? null : ProfileFile.read(profileFile);
    if (reportFile != null) {
      AtomicFile.prepare(reportFile);
    }
    if (dumpDirectory != null) {
      AtomicFile.prepare(dumpDirectory.resolve("Any.class"));
    }
    report =
        reportFile != null || options.verbose() ? new Report(profileOrEmpty(), REPORT_LIMIT) : null;
    loaders = new Loaders(options.live());
    if (jvm.optimises()) {
      new Learner(jvm, options.check(), loaders.loops, this).start();
    }
  }

  @Override
  public boolean concerns(String className, ClassScan scan) {
    return (report != null || !scan.marked() && jvm.optimises())
        && (analysesAll(className)
            ? scan.divides()
            : scan.mayCallHooks() || scan.needsAnalysis(options.live()));
  }

  private boolean analysesAll(String className) {
    return report != null || profile != null && profile.covers(className);
  }

  @Override
  public byte @Nullable [] transform(
      String className, ClassLoader loader, byte[] bytes, ClassScan scan)
      throws MalformedClassException {
    Rewriter rewriter = new Rewriter(new Settings(jvm, profileOrEmpty(), options.check()));
    Outcome outcome =
        rewriter.rewrite(bytes, scan, loaders.hostFor(loader), analysesAll(className));
    Map<Integer, List<SiteReport>> numbered = new HashMap<>();
    for (SiteReport site : outcome.sites()) {
      SiteReport listed = report == null ? null : report.add(site);
      for (int number : new int[] {site.liveNumber(), site.loopNumber()}) {
        if (listed != null && number >= 0) {
          numbered.putIfAbsent(number, new ArrayList<>());
          requireNonNull(numbered.get(number)).add(listed);
        }
        hooked.remove(number);
      }
      if (options.verbose() && site.plan() != null) {
        Console.say(
            "rewrote " + site.place() + ": " + site.operation() + ", " + site.plan().describe());
      }
    }
    hooked.putAll(numbered);
    return outcome.rewritten();
  }

  @Override
  public void passOver(String className, String cause) {
    if (report != null) {
      report.addUntouched(className, cause);
    }
  }

  @Override
  public void settled(int siteNumber, LiveState state) {
    boolean isLoop = loaders.loops.containsKey(siteNumber);
    for (SiteReport site : hooked.getOrDefault(siteNumber, List.of())) {
      if (requireNonNull(report).setState(site, isLoop, state) && options.verbose()) {
        Console.say((isLoop ? "kernel " : "live site ") + site.place() + ": " + state.describe());
      }
    }
  }

  @Override
  public void built(int loopNumber, List<@Nullable PlanSummary> plans) {
    List<SiteReport> sites = hooked.getOrDefault(loopNumber, List.of());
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

  @Override
  public void save() throws IOException {
    Path file = options.report();
    if (file != null) {
      ReportJson.write(requireNonNull(report), file);
    }
  }

  @Override
  public void finish() {
    Report finished = requireNonNull(report);
    if (options.verbose()) {
      summarise(finished);
    }

    if (finished.dropped() > 0) {
      Console.say(
          "the report is full: it leaves out "
              + finished.dropped()
              + " divisions and classes; narrow it down with includes");
    }
  }

  private void summarise(Report finished) {
    for (Map.Entry<String, String> entry : finished.untouched().entrySet()) {
      Console.say("left " + entry.getKey() + " unchanged: " + entry.getValue());
    }
    List<SiteReport> sites = finished.sites();
    for (SiteReport site : sites) {
      if (LiveState.COLD.equals(finished.liveState(site))) {
        Console.say("live site " + site.place() + ": " + LiveState.COLD.describe());
      }
    }
    String stale = profile == null ? "" : "; " + finished.staleSites() + " had a stale profile";
    Console.say(
        "rewrote " + finished.rewrittenSites() + " of " + sites.size() + " divisions" + stale);
  }

  private Profile profileOrEmpty() {
    return profile == null ? Profile.empty() : profile;
  }
}
