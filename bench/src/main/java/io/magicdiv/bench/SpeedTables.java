package io.magicdiv.bench;

import io.magicdiv.bench.work.Catalogue;
import io.magicdiv.bench.work.Work;
import java.util.ArrayList;
import java.util.List;

/** The tables of the same bytecode with and without the agent. */
record SpeedTables(Timer timer, List<Jdk> jdks) {
  String page() {
    return """
        Times are nanoseconds for each element.

        ## Invariant and literal divisors

        %s
        ## Ranges, idioms and varying divisors

        %s
        ## Loops that a careless rewrite slows down

        %s
        ## Against hand-written twins

        The twin's time divided by the agent's: 1x is as fast as the code written by hand.

        %s
        ## Libraries

        Speed-ups with the agent alone, with a profile, and with a profile of other divisors; then
        the slow-down while recording.

        %s"""
        .formatted(
            loops(Catalogue.INVARIANT),
            loops(Catalogue.IDIOMS),
            loops(Catalogue.TRAPS),
            twins(),
            libraries());
  }

  Table loops(List<Work> works) {
    Table table = new Table(headings("plain", "agent", "speed-up"));
    for (Work work : works) {
      List<String> cells =
          new ArrayList<>(List.of(work.title().isEmpty() ? work.name() : work.title()));
      for (Jdk jdk : jdks) {
        double speedUp = timer.speedUp(jdk, work, Variant.AGENT);
        double withAgent = timer.nanos(jdk, work, Variant.AGENT);
        cells.add(Table.nanos(withAgent * speedUp));
        cells.add(Table.nanos(withAgent));
        cells.add("**" + Table.ratio(speedUp) + "**");
      }
      table.row(cells);
    }
    return table;
  }

  private Table twins() {
    Table table = new Table(headings("twin", "ratio"));
    for (Work twin : Catalogue.TWINS) {
      if (twin.name().endsWith(".twin")) {
        Work work = Catalogue.named(twin.name().replace(".twin", ""));
        List<String> cells = new ArrayList<>(List.of(work.title()));
        for (Jdk jdk : jdks) {
          double byHand = timer.nanos(jdk, twin, Variant.PLAIN);
          cells.add(Table.nanos(byHand));
          cells.add(Table.ratio(byHand / timer.nanos(jdk, work, Variant.AGENT)));
        }
        table.row(cells);
      }
    }
    return table;
  }

  private Table libraries() {
    return profiles(Catalogue.LIBRARIES);
  }

  Table profiles(List<Work> works) {
    Table table = new Table(headings("agent", "profile", "wrong", "recording"));
    for (Work work : works) {
      List<String> cells = new ArrayList<>(List.of(work.name() + ": " + work.title()));
      for (Jdk jdk : jdks) {
        timer.measure(jdk, work, Variant.values());
        for (Variant variant : List.of(Variant.AGENT, Variant.PROFILED, Variant.WRONG_PROFILE)) {
          cells.add(Table.ratio(timer.speedUp(jdk, work, variant)));
        }
        cells.add(Table.ratio(1 / timer.speedUp(jdk, work, Variant.RECORDING)));
      }
      table.row(cells);
    }
    return table;
  }

  private List<String> headings(String... forEachJdk) {
    List<String> headings = new ArrayList<>(List.of("Work"));
    for (Jdk jdk : jdks) {
      headings.add(jdk.label() + " " + forEachJdk[0]);
      headings.addAll(List.of(forEachJdk).subList(1, forEachJdk.length));
    }
    return headings;
  }
}
