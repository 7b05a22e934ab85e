package io.magicdiv.agent;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.Outcome;
import io.magicdiv.core.Rewriter;
import io.magicdiv.core.Settings;
import io.magicdiv.core.SiteReport;
import io.magicdiv.core.classfile.ClassScan;
import io.magicdiv.core.classfile.MalformedClassException;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.formats.AtomicFile;
import io.magicdiv.formats.ProfileFile;
import io.magicdiv.formats.Report;
import io.magicdiv.formats.ReportJson;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Speeds classes up. The rewriter, and ASM with it, loads only when a class needs it. */
final class RewriteJob implements ClassJob {
  private final AgentOptions options;
  private final @Nullable Profile profile;
  private final @Nullable Report report;
  private volatile @Nullable Rewriter rewriter;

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
    report = reportFile != null || options.verbose() ? new Report(profileOrEmpty()) : null;
  }

  @Override
  public byte @Nullable [] transform(
      String className, ClassLoader loader, byte[] bytes, ClassScan scan)
      throws MalformedClassException {
    boolean promisingOnly = report == null && (profile == null || !profile.covers(className));
    if (scan.methodsThatDivide(promisingOnly).isEmpty() || scan.marked() && report == null) {
      return null;
    }
    Outcome outcome = rewriter().rewrite(bytes, scan, promisingOnly);
    if (report != null) {
      report.add(outcome.sites());
    }
    for (SiteReport site : outcome.sites()) {
      if (options.verbose() && site.plan() != null) {
        Agent.say(
            "rewrote " + site.place() + ": " + site.operation() + ", " + site.plan().describe());
      }
    }
    return outcome.rewritten();
  }

  @Override
  public void passOver(String className, String cause) {
    if (report != null) {
      report.addUntouched(className, cause);
    }
    if (options.verbose()) {
      Agent.say("left " + className + " unchanged: " + cause);
    }
  }

  @Override
  public void finish() throws IOException {
    Report finished = requireNonNull(report);
    if (options.verbose()) {
      String stale = profile == null ? "" : "; " + finished.staleSites() + " had a stale profile";
      Agent.say(
          "rewrote "
              + finished.rewrittenSites()
              + " of "
              + finished.sites().size()
              + " divisions"
              + stale);
    }
    Path file = options.report();
    if (file != null) {
      ReportJson.write(finished, file);
    }
  }

  /** Two threads may each make one. A lock could deadlock with those that class loading holds. */
  private Rewriter rewriter() {
    Rewriter current = rewriter;
    if (current == null) {
      current = new Rewriter(new Settings(new RunningJvm(), profileOrEmpty(), options.check()));
      rewriter = current;
    }
    return current;
  }

  private Profile profileOrEmpty() {
    return profile == null ? Profile.empty() : profile;
  }
}
