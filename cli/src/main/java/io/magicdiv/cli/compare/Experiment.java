package io.magicdiv.cli.compare;

import io.magicdiv.formats.SpecialisedSite;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Runs pairs of runs, one with the agent and one without, until a limit is reached.
 *
 * @param time no pair beyond the least number starts if it would probably end later than this
 */
public record Experiment(
    Launcher launcher, int maxPairs, Duration time, Consumer<String> progress) {
  /** Fewer pairs say next to nothing of the noise. */
  public static final int MIN_PAIRS = 3;

  public Findings run() throws IOException, InterruptedException {
    long start = System.nanoTime();
    // The first pair fills caches and finds the sites, and is not timed.
    List<Run> plain = new ArrayList<>(List.of(succeeded(launcher.plain())));
    progress.accept(
        String.format(
            Locale.ROOT,
            "a first run took %.2f s; now finding the sites",
            plain.get(0).wallSeconds()));
    List<Run> withAgent = new ArrayList<>(List.of(launcher.withReports()));
    for (int pair = 1;
        pair <= maxPairs
            && (pair <= MIN_PAIRS
                || Duration.ofNanos(System.nanoTime() - start)
                        .dividedBy(pair)
                        .multipliedBy(pair + 1L)
                        .compareTo(time)
                    <= 0);
        pair++) {
      // Alternating the order cancels a steady drift in the machine's speed.
      if (pair % 2 == 0) {
        withAgent.add(launcher.withAgent());
      }
      plain.add(succeeded(launcher.plain()));
      if (pair % 2 == 1) {
        withAgent.add(launcher.withAgent());
      }
      progress.accept(
          String.format(
              Locale.ROOT,
              "pair %d of up to %d: %.2f s without the agent, %.2f s with it",
              pair,
              maxPairs,
              plain.get(pair).wallSeconds(),
              withAgent.get(pair).wallSeconds()));
    }
    List<SpecialisedSite> sites = new ArrayList<>();
    List<Path> reports = launcher.reports();
    for (Path report : reports) {
      sites.addAll(SpecialisedSite.inReport(report));
    }
    // Several JVMs may have raced one site, and the hottest speaks for them.
    sites.sort(Comparator.comparingDouble(SpecialisedSite::rate).reversed());
    Set<String> listed = new HashSet<>();
    sites.removeIf(site -> !listed.add(site.place() + site.operation() + site.how()));
    return new Findings(plain, withAgent, reports.size(), sites);
  }

  private static Run succeeded(Run plain) throws IOException {
    if (plain.status() != 0) {
      throw new IOException(
          "the command fails without the agent, with exit status "
              + plain.status()
              + (plain.lastError().isEmpty() ? "" : ": " + plain.lastError()));
    }
    return plain;
  }
}
