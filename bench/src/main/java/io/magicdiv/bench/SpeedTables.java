package io.magicdiv.bench;

import io.magicdiv.bench.work.Catalogue;
import io.magicdiv.bench.work.Work;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * The tables of the same bytecode with and without magicdiv. Columns that name no JDK are from the
 * last.
 */
record SpeedTables(Timer timer, List<Jdk> jdks) {
  String page() {
    return """
        ![The first two tables as a chart](speed.svg)

        A speed-up of 1x is no change. Columns that name no JDK are from %s.

        ## Libraries

        Every library workload, with the agent alone. Then, without live sites: with a profile, with a
        profile of other divisors, and the slow-down while recording.

        %s
        ## Everyday code

        Times are nanoseconds for each of 4,096 elements.

        %s
        ## Array loops

        The last column is for classes that the command line has rewritten, with no agent.

        %s
        ## Code that a careless rewrite slows down

        %s
        ## Against hand-written twins

        The twin's time divided by the agent's: 1x is as fast as the code written by hand.

        %s"""
        .formatted(
            newest().label(),
            libraries(Catalogue.LIBRARIES),
            loops(Catalogue.EVERYDAY, false),
            loops(Catalogue.LOOPS, true),
            loops(Catalogue.TRAPS, true),
            twins());
  }

  String chart(String caption) {
    List<Work> works =
        Stream.concat(Catalogue.LIBRARIES.stream(), Catalogue.EVERYDAY.stream()).toList();
    List<String> titles =
        works.stream()
            .map(work -> work.length() == 1 ? work.name() : work.title().replace("`", ""))
            .toList();
    Series speedUps =
        new Series(
            newest().label(),
            works.stream().map(work -> timer.speedUp(newest(), work, Variant.AGENT)).toList());
    return new Chart(
            "Speed-up with the agent alone (1x is no change)",
            titles,
            List.of(speedUps),
            Table::ratio)
        .svg(1, caption);
  }

  private Jdk newest() {
    return jdks.get(jdks.size() - 1);
  }

  Table loops(List<Work> works, boolean offline) {
    Table table =
        new Table(
            headings(
                List.of("plain", "agent", "speed-up"), offline ? List.of("offline") : List.of()));
    for (Work work : works) {
      List<String> cells =
          new ArrayList<>(List.of(work.title().isEmpty() ? work.name() : work.title()));
      if (offline) {
        timer.measure(newest(), work, Variant.PLAIN, Variant.AGENT, Variant.OFFLINE);
      }
      for (Jdk jdk : jdks) {
        double speedUp = timer.speedUp(jdk, work, Variant.AGENT);
        Collections.addAll(
            cells,
            Table.nanos(timer.nanos(jdk, work, Variant.PLAIN)),
            Table.nanos(timer.nanos(jdk, work, Variant.AGENT)),
            "**" + Table.ratio(speedUp) + "**");
      }
      if (offline) {
        cells.add(Table.ratio(timer.speedUp(newest(), work, Variant.OFFLINE)));
      }
      table.row(cells);
    }
    return table;
  }

  private Table twins() {
    Table table = new Table(headings(List.of("twin", "ratio"), List.of()));
    for (Work twin : Catalogue.TWINS) {
      if (twin.name().endsWith(".twin")) {
        Work work = Catalogue.named(twin.name().replace(".twin", ""));
        List<String> cells = new ArrayList<>(List.of(work.title()));
        for (Jdk jdk : jdks) {
          double byHand = timer.nanos(jdk, twin, Variant.PLAIN);
          Collections.addAll(
              cells,
              Table.nanos(byHand),
              Table.ratio(byHand / timer.nanos(jdk, work, Variant.AGENT)));
        }
        table.row(cells);
      }
    }
    return table;
  }

  Table libraries(List<Work> works) {
    Table table = new Table(headings(List.of("agent"), List.of("profile", "wrong", "recording")));
    for (Work work : works) {
      List<String> cells = new ArrayList<>(List.of(work.name() + ": " + work.title()));
      timer.measure(
          newest(),
          work,
          Variant.PLAIN,
          Variant.AGENT,
          Variant.PROFILED,
          Variant.WRONG_PROFILE,
          Variant.RECORDING);
      jdks.forEach(
          jdk -> cells.add("**" + Table.ratio(timer.speedUp(jdk, work, Variant.AGENT)) + "**"));
      Collections.addAll(
          cells,
          Table.ratio(timer.speedUp(newest(), work, Variant.PROFILED)),
          Table.ratio(timer.speedUp(newest(), work, Variant.WRONG_PROFILE)),
          Table.ratio(1 / timer.speedUp(newest(), work, Variant.RECORDING)));
      table.row(cells);
    }
    return table;
  }

  private List<String> headings(List<String> forEachJdk, List<String> last) {
    List<String> headings = new ArrayList<>(List.of("Work"));
    for (Jdk jdk : jdks) {
      headings.add(jdk.label() + " " + forEachJdk.get(0));
      headings.addAll(forEachJdk.subList(1, forEachJdk.size()));
    }
    headings.addAll(last);
    return headings;
  }
}
