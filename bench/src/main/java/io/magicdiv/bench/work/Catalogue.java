package io.magicdiv.bench.work;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All the work, in the groups that the tables show. */
public final class Catalogue {
  public static final List<Work> INVARIANT = Loops.INVARIANT;
  public static final List<Work> IDIOMS = Idioms.ALL;
  public static final List<Work> TRAPS = Traps.ALL;
  public static final List<Work> LIBRARIES = Libraries.ALL;

  /** Each is named after the work that it repeats, a dot and how it is written; copies aside. */
  public static final List<Work> TWINS = Twins.ALL;

  private Catalogue() {}

  public static Stream<Work> all() {
    return Stream.of(INVARIANT, IDIOMS, TRAPS, LIBRARIES, TWINS).flatMap(List::stream);
  }

  public static Optional<Work> find(String name) {
    return all().filter(work -> work.name().equals(name)).findFirst();
  }

  public static Work named(String name) {
    return find(name).orElseThrow(() -> new IllegalArgumentException("no work is named " + name));
  }

  /** Runs the named work for a second, as a training run. */
  public static void main(String[] args) throws Exception {
    Work work = named(args[0]);
    Data data = new Data(work.length());
    long deadline = System.nanoTime() + 1_000_000_000L;
    long checksum = 0;
    while (System.nanoTime() - deadline < 0) {
      checksum = work.job().run(data);
    }
    System.out.println(checksum);
  }
}
