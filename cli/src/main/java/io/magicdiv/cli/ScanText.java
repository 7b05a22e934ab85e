package io.magicdiv.cli;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.SiteReport;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.strategy.Reason;
import io.magicdiv.formats.Report;
import io.magicdiv.offline.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A report as text for people.
 *
 * @param all whether to list what matters least, too
 */
record ScanText(Report report, boolean profiled, boolean all, List<String> releaseAdvice) {
  /**
   * A divisor, or a site, with a smaller share of the recorded divisions is not worth a mention.
   */
  private static final double NOTICEABLE = 0.01;

  private static final int SITES_SHOWN = 20;
  private static final int CLASSES_SHOWN = 5;

  /** About what a division by a variable takes on a current processor. */
  private static final double SECONDS_FOR_DIVISION = 2e-9;

  List<String> lines() {
    List<SiteReport> sites = report.sites();
    List<SiteReport> shown = all ? sites : sites.subList(0, Math.min(sites.size(), SITES_SHOWN));
    List<String> lines = new ArrayList<>();
    shown.forEach(site -> lines.add(line(site)));
    if (shown.size() < sites.size()) {
      lines.add(folded(sites.subList(shown.size(), sites.size())));
    }
    List<Reason> reasons =
        shown.stream()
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
    long literals = sites.stream().filter(site -> site.plan() != null && isByLiteral(site)).count();
    lines.add(
        report.rewrittenSites()
            + " of "
            + sites.size()
            + " divisions would be rewritten."
            + (literals == 0
                ? ""
                : " Of those, " + literals + (literals == 1 ? " is" : " are") + " by literals."));
    long watched = sites.stream().filter(site -> site.plan() == null && mayGain(site)).count();
    if (watched > 0) {
      lines.add(
          "The agent would watch " + watched + " more, and speed up those that run often enough.");
    }
    lines.addAll(releaseAdvice);
    if (profiled) {
      lines.addAll(verdict(sites));
    }
    lines.add("To see the time that a program saves, run it with 'compare'.");
    return lines;
  }

  private static boolean isByLiteral(SiteReport site) {
    return site.divisor().startsWith("literal");
  }

  private static boolean mayGain(SiteReport site) {
    return !label(site).equals("skip");
  }

  private static String label(SiteReport site) {
    return site.plan() != null
        ? site.plan().gain().id()
        : site.liveNumber() == SiteReport.UNDER_AGENT
            ? "live"
            : site.loopNumber() == SiteReport.UNDER_AGENT ? "kernel" : "skip";
  }

  private static String folded(List<SiteReport> rest) {
    Map<String, Long> counts =
        rest.stream()
            .collect(
                Collectors.groupingBy(ScanText::label, LinkedHashMap::new, Collectors.counting()));
    return "... and "
        + rest.size()
        + " more ("
        + counts.entrySet().stream()
            .map(entry -> entry.getValue() + " " + entry.getKey())
            .collect(Collectors.joining(", "))
        + "); --all lists them.";
  }

  private String line(SiteReport site) {
    PlanSummary plan = site.plan();
    String decision = plan == null ? requireNonNull(site.reason()).id() : plan.describe();
    String text =
        "%-6s  %s  %s by %s: %s"
            .formatted(label(site), site.place(), site.operation(), site.divisor(), decision);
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
    double executions = report.profile().executions();
    double found = sites.stream().mapToDouble(report::share).sum();
    // The profile shows which live sites would find nothing to learn.
    double gaining =
        executions
            * sites.stream()
                .filter(site -> mayGain(site) && site.reason() != Reason.MANY_DIVISORS)
                .mapToDouble(report::share)
                .sum();
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "Of the %,.0f recorded divisions, %,.0f ran at sites that could gain. At about 2 ns each, they took %.2f s: that is roughly the most that the recorded run could save.",
            executions,
            gaining,
            gaining * SECONDS_FOR_DIVISION));
    if (found < 1 - NOTICEABLE && executions > 0) {
      lines.add(
          String.format(
              Locale.ROOT,
              "That leaves out %,.0f recorded divisions that match no code among the inputs.",
              executions * (1 - found)));
    }
    long uncounted =
        sites.stream()
            .filter(site -> site.plan() != null && site.profile() == null && isByLiteral(site))
            .count();
    if (uncounted > 0) {
      lines.add(
          "The profile has no count for "
              + Words.count(uncounted, "rewritten division")
              + " by a literal, which could save more.");
    }
    List<String> missed = List.copyOf(report.profile().unrecorded());
    if (!missed.isEmpty()) {
      int listed = all ? missed.size() : Math.min(missed.size(), CLASSES_SHOWN);
      lines.add(
          Words.count(missed.size(), "class")
              + " could not be recorded: "
              + String.join(", ", missed.subList(0, listed))
              + (listed < missed.size() ? ", ...; --all lists them." : "."));
    }
    return lines;
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }
}
