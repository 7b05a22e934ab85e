package io.magicdiv.agent;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.live.Steward;
import io.magicdiv.agent.live.Workshop;
import io.magicdiv.agent.runtime.Bell;
import io.magicdiv.core.Outcome;
import io.magicdiv.core.Rewriter;
import io.magicdiv.core.Settings;
import io.magicdiv.core.SiteReport;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.formats.AtomicFile;
import io.magicdiv.formats.LiveState;
import io.magicdiv.formats.ProfileFile;
import io.magicdiv.formats.Report;
import io.magicdiv.formats.ReportJson;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Speeds classes up. */
final class RewriteJob implements ClassJob {
  /** How many of each kind of entry the report holds. */
  private static final int REPORT_LIMIT = 20_000;

  private static final int POOL_SIZE_OFFSET = 8;

  private final AgentOptions options;
  private final RunningJvm jvm = RunningJvm.describe();
  private final @Nullable Profile profile;
  private final @Nullable Report report;
  private final ReportListener listener;
  private final Registry registry;
  private final Workshop workshop = new Workshop(jvm.target());
  private final OtherAgents otherAgents;
  private final boolean seesOtherAgents;

  RewriteJob(AgentOptions options, Instrumentation instrumentation) throws IOException {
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
    listener = new ReportListener(report, options.verbose());
    registry = new Registry(instrumentation);
    otherAgents = new OtherAgents(instrumentation, listener);
    seesOtherAgents = jvm.obstacle().isEmpty() && otherAgents.watch(jvm.hasNativeAgent());
    if (jvm.obstacle().isEmpty()) {
      Bell.setListener(Daemon.start("magicdiv", new Steward(workshop, listener, registry)));
    } else if (options.verbose()) {
      Console.say("nothing will be rewritten: " + jvm.obstacle());
    }
  }

  @Override
  public void arrivesHooked(byte[] bytes) {
    otherAgents.retireAll(bytes);
  }

  @Override
  public boolean concerns(String className, ClassScan scan) {
    return (report != null || !scan.marked() && jvm.obstacle().isEmpty())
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
    Rewriter rewriter =
        new Rewriter(
            new Settings(jvm.target(), profileOrEmpty(), options.check()), options.filter());
    HookedClass hooked = registry.begin(loader, className, bytes.length, options);
    byte[] rewritten = null;
    try {
      Outcome outcome = rewriter.rewrite(bytes, scan, hooked, analysesAll(className));
      listener.add(outcome.sites());
      rewritten = outcome.rewritten() == null ? null : finish(hooked, outcome.rewritten());
    } finally {
      if (rewritten == null || hooked.slots.isEmpty()) {
        registry.release(hooked);
      } else {
        registry.keep(hooked);
      }
    }
    return rewritten;
  }

  private byte[] finish(HookedClass hooked, byte[] rewritten) {
    hooked.poolSize =
        jvm.hasNativeAgent() ? ByteBuffer.wrap(rewritten).getChar(POOL_SIZE_OFFSET) : 0;
    if (!seesOtherAgents) {
      otherAgents.retireAll(rewritten);
    }
    if (options.check()) {
      hooked.check(workshop, listener);
    }
    return rewritten;
  }

  @Override
  public void passOver(String className, String cause) {
    if (report != null) {
      report.addUntouched(className, cause);
    }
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
      LiveState kernel = finished.kernelState(site);
      LiveState live = finished.liveState(site);
      boolean kernelSpeaks =
          kernel != null && kernel.race() != null && (live == null || live.race() == null);
      if (finished.rate(site) > 0) {
        Console.say(
            "raced "
                + site.place()
                + ": "
                + (kernelSpeaks ? "kernel " : "")
                + requireNonNull(kernelSpeaks ? kernel : live).describe());
      } else if (live != null && live.name().equals(LiveState.COLD.name())) {
        Console.say("live site " + site.place() + ": " + live.describe());
      }
      if (finished.rate(site) > 0 && !site.hooks().loopObstacle().isEmpty()) {
        Console.say("kernel " + site.place() + ": " + requireNonNull(kernel).describe());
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
