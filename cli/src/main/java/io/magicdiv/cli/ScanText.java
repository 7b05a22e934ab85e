package io.magicdiv.cli;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.SiteReport;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.strategy.Reason;
import io.magicdiv.formats.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/** A report as text for people. */
record ScanText(Report report, boolean profiled) {
  /** Below this share of the recorded divisions, speeding them up will not be noticed. */
  private static final double NOTICEABLE = 0.01;

  List<String> lines() {
    List<SiteReport> sites = report.sites();
    List<String> lines = new ArrayList<>();
    sites.forEach(site -> lines.add(line(site)));
    List<Reason> reasons =
        sites.stream()
            .map(SiteReport::reason)
            .filter(Objects::nonNull)
            .distinct()
            .sorted()
            .toList();
    if (!reasons.isEmpty()) {
      lines.add("");
      reasons.forEach(reason -> lines.add(reason.id() + ": " + reason.advice()));
    }
    lines.add("");
    lines.add(report.rewrittenSites() + " of " + sites.size() + " divisions would be rewritten.");
    long live = sites.stream().filter(ScanText::isLiveOnly).count();
    if (live > 0) {
      lines.add(
          "The agent would make "
              + live
              + " more live, and learn their divisors as the program runs.");
    }
    if (profiled) {
      lines.addAll(verdict(sites));
    }
    return lines;
  }

  private static boolean isLiveOnly(SiteReport site) {
    return site.plan() == null && site.liveNumber() == SiteReport.UNDER_AGENT;
  }

  private String line(SiteReport site) {
    PlanSummary plan = site.plan();
    String decision = plan == null ? requireNonNull(site.reason()).id() : plan.describe();
    String text =
        "%-6s  %s  %s by %s: %s"
            .formatted(
                plan != null ? plan.gain().id() : isLiveOnly(site) ? "live" : "skip",
                site.place(),
                site.operation(),
                site.divisor(),
                decision);
    SiteProfile profile = site.profile();
    if (profile == null) {
      return profiled ? "     -  " + text : text;
    }
    String divisors =
        profile.divisors().stream()
            .filter(entry -> profile.share(entry.count()) >= NOTICEABLE)
            .limit(3)
            .map(entry -> entry.divisor() + " (" + percent(profile.share(entry.count())) + ")")
            .collect(Collectors.joining(", "));
    return "%6s  %s; divisors %s"
        .formatted(percent(report.share(site)), text, divisors.isEmpty() ? "vary" : divisors);
  }

  private List<String> verdict(List<SiteReport> sites) {
    double found = sites.stream().mapToDouble(report::share).sum();
    double gaining =
        sites.stream().filter(site -> site.plan() != null).mapToDouble(report::share).sum();
    List<String> lines = new ArrayList<>();
    if (report.staleSites() > 0) {
      lines.add(
          "Ignored the profile at "
              + report.staleSites()
              + " whose code has changed since it was recorded.");
    }
    if (found < 1 - NOTICEABLE && report.profile().executions() > 0) {
      lines.add(
          percent(1 - found)
              + " of the recorded divisions ran in code that is not among the inputs.");
    }
    lines.add(
        gaining < NOTICEABLE
            ? "There is nothing to gain: under 1% of the recorded divisions would get faster."
            : String.format(
                Locale.ROOT,
                "%s of the %,.0f recorded divisions would get faster.",
                percent(gaining),
                report.profile().executions()));
    return lines;
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }
}
