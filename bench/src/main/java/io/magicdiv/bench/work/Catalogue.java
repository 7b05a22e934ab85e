package io.magicdiv.bench.work;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All the work, in the groups that the tables show. */
public final class Catalogue {
  public static final List<Work> EVERYDAY = Everyday.ALL;
  public static final List<Work> LOOPS = joined(List.of(Loops.INVARIANT, Columns.ALL, Idioms.ALL));
  public static final List<Work> TRAPS =
      joined(List.of(Traps.ALL, ConstantCallers.ALL, Everyday.TRAPS));
  public static final List<Work> LIBRARIES =
      joined(List.of(Libraries.ALL, Engines.ALL, Structures.ALL)).stream()
          .map(work -> work.withLength(1))
          .toList();

  /** Each is named after the work that it repeats, a dot and how it is written; copies aside. */
  public static final List<Work> TWINS = Twins.ALL;

  private Catalogue() {}

  public static Stream<Work> all() {
    return joined(List.of(EVERYDAY, LOOPS, TRAPS, LIBRARIES, TWINS)).stream();
  }

  private static List<Work> joined(List<List<Work>> groups) {
    return groups.stream().flatMap(List::stream).toList();
  }

  public static Optional<Work> find(String name) {
    return all().filter(work -> work.name().equals(name)).findFirst();
  }

  public static Work named(String name) {
    return find(name).orElseThrow(() -> new IllegalArgumentException("no work is named " + name));
  }

  /** Runs the named work as a program of its own: so many times, or by default a thousand. */
  public static void main(String[] args) throws Exception {
    Work work = named(args[0]);
    Data data = new Data(work.length());
    long checksum = 0;
    for (int left = args.length > 1 ? Integer.parseInt(args[1]) : 1_000; left > 0; left--) {
      checksum += work.job().run(data);
    }
    System.out.println(checksum + data.checksum());
  }
}
