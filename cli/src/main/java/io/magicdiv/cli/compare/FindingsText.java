package io.magicdiv.cli.compare;

import io.magicdiv.formats.RaceFigures;
import io.magicdiv.formats.SpecialisedSite;
import io.magicdiv.offline.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** Findings as text for people. */
public record FindingsText(Findings findings) {
  private static final int SITES_SHOWN = 10;

  public List<String> lines() {
    SpeedUp speedUp = findings.speedUp();
    List<String> lines =
        new ArrayList<>(
            List.of(
                "%-17s%13s%13s".formatted("", "without", "with agent"),
                row(
                    "Wall time",
                    OptionalDouble.of(Findings.wallSeconds(findings.plain)),
                    OptionalDouble.of(Findings.wallSeconds(findings.withAgent))),
                row(
                    "CPU time",
                    Findings.cpuSeconds(findings.plain),
                    Findings.cpuSeconds(findings.withAgent)),
                "",
                String.format(
                    Locale.ROOT,
                    "Speed-up:         %.2fx (%.0f%% confidence interval %.2fx to %.2fx, from %d pairs of runs)",
                    speedUp.mean(),
                    100 * SpeedUp.CONFIDENCE,
                    speedUp.low(),
                    speedUp.high(),
                    findings.pairs()),
                "Standard output:  " + describe(findings.compare(Run::out)),
                "Standard error:   " + describe(findings.compare(Run::err)),
                "Exit status:      "
                    + (findings.failure().isEmpty() ? "the same" : "DIFFERENT with the agent"),
                "Specialised:      "
                    + Words.count(
                        findings.sites.stream().filter(SpecialisedSite::isChanged).count(),
                        "site")));
    findings.sites.stream()
        .limit(SITES_SHOWN)
        .forEach(
            site ->
                lines.add(
                    "  "
                        + site.place()
                        + "  "
                        + site.operation()
                        + ": "
                        + site.how()
                        + figures(site)));
    if (findings.sites.size() > SITES_SHOWN) {
      lines.add("  ... --json lists them all");
    }
    Collections.addAll(lines, "", findings.conclusion());
    return lines;
  }

  private static String figures(SpecialisedSite site) {
    RaceFigures race = site.race();
    return race == null ? "" : " (" + race.describe() + ")";
  }

  private static String row(String title, OptionalDouble plain, OptionalDouble withAgent) {
    return "%-17s%13s%13s".formatted(title, seconds(plain), seconds(withAgent));
  }

  private static String seconds(OptionalDouble time) {
    return time.isEmpty() ? "unknown" : String.format(Locale.ROOT, "%.2f s", time.getAsDouble());
  }

  private static String describe(Findings.Output output) {
    return switch (output) {
      case SAME -> "the same";
      case DIFFERS -> "DIFFERENT with the agent";
      case VARIES -> "differs between runs without the agent too, so it cannot be compared";
    };
  }
}
