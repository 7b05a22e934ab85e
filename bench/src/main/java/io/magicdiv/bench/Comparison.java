package io.magicdiv.bench;

import io.magicdiv.bench.work.Catalogue;
import io.magicdiv.bench.work.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** magicdiv beside its peers, on the same work and at the same width of vectors. */
final class Comparison {
  private static final List<String> TYPES = List.of("int", "unsigned", "long", "longUnsigned");
  private static final List<String> TITLES =
      List.of("int", "unsigned int", "long", "unsigned long");
  private static final List<Integer> LENGTHS = List.of(4, 16, 64, 256, 4096, 262_144, 8_388_608);

  private final Timer timer;
  private final List<Jdk> jdks;
  private final Jdk newest;
  private final List<Libdivide> builds;
  private final Map<Libdivide, Series> inC = new HashMap<>();

  /** Creates the comparison. The rows that do not name a JDK are from the last one. */
  Comparison(Timer timer, List<Jdk> jdks, List<Libdivide> builds) {
    this.timer = timer;
    this.jdks = jdks;
    this.newest = jdks.get(jdks.size() - 1);
    this.builds = builds;
  }

  String page() {
    StringBuilder page =
        new StringBuilder(
            """
        ![The widest vectors as a chart](comparison.svg)

        Nanoseconds for each of 4,096 elements of `out[i] = in[i] / d`, with the divisor's preparation included.
        A ratio above 1x means that magicdiv is the faster. Java rows that name no JDK are from %s.

        """
                .formatted(newest.label()));
    if (builds.isEmpty()) {
      page.append("libdivide is left out: it needs x86-64, a C compiler and `libdivide.h`.\n\n");
    }
    for (Libdivide build : builds) {
      page.append(
          "## Against libdivide %s with %s\n\nThe JVM runs with `%s`.\n\n"
              .formatted(build.version(), build.width().title, build.width().jvmOption));
      page.append(against(libdivide(build), jdk -> magicdiv(jdk, build))).append('\n');
    }
    page.append("## Against libdivide4j\n\n")
        .append(
            against(
                java("libdivide4j", newest, types(".libdivide4j"), Variant.PLAIN),
                jdk -> java("magicdiv, " + jdk.label(), jdk, types(""), Variant.AGENT)));
    return page.append("\n## Against the length of an `int` array\n\n")
        .append(byLength())
        .toString();
  }

  private Table against(Series peer, Function<Jdk, Series> own) {
    Table table =
        new Table(
            Stream.of(List.of("Type"), TITLES, List.of("geometric mean"))
                .flatMap(List::stream)
                .toList());
    table.row(withMean(peer).cells(Table::nanos));
    jdks.forEach(jdk -> table.row(withMean(own.apply(jdk)).cells(Table::nanos)));
    jdks.forEach(
        jdk ->
            table.row(
                withMean(peer.dividedBy(own.apply(jdk), "**ratio, " + jdk.label() + "**"))
                    .cells(Table::ratio)));
    return table;
  }

  private Table byLength() {
    Table table =
        new Table(
            Stream.concat(
                    Stream.of("Elements"),
                    LENGTHS.stream().map(length -> String.format(Locale.ROOT, "%,d", length)))
                .toList());
    List<Work> works = LENGTHS.stream().map(Catalogue.named("int")::withLength).toList();
    works.forEach(work -> timer.measure(newest, work, Variant.PLAIN, Variant.AGENT));
    table.row(java("HotSpot", newest, works, Variant.PLAIN).cells(Table::nanos));
    table.row(java("magicdiv", newest, works, Variant.AGENT).cells(Table::nanos));
    widest()
        .ifPresent(
            build ->
                table.row(
                    new Series(
                            "libdivide, " + build.width().title,
                            works.stream().map(build::nanos).toList())
                        .cells(Table::nanos)));
    table.row(
        java(
                "array copy",
                newest,
                LENGTHS.stream().map(Catalogue.named("copyInts")::withLength).toList(),
                Variant.PLAIN)
            .cells(Table::nanos));
    return table;
  }

  String chart(String caption) {
    List<Series> series =
        new ArrayList<>(
            List.of(
                widest()
                    .map(build -> magicdiv(newest, build))
                    .orElseGet(() -> java("magicdiv", newest, types(""), Variant.AGENT))));
    widest().ifPresent(build -> series.add(libdivide(build)));
    series.add(java("HotSpot alone", newest, types(""), Variant.PLAIN));
    return new Chart(
            "Nanoseconds to divide an element"
                + widest()
                    .map(build -> ", with " + build.width().title + " on both sides")
                    .orElse(""),
            TITLES,
            series,
            Table::nanos)
        .svg(0, caption);
  }

  private Optional<Libdivide> widest() {
    return builds.stream().reduce((narrower, wider) -> wider);
  }

  private Series libdivide(Libdivide build) {
    return inC.computeIfAbsent(
        build,
        key ->
            new Series(
                "libdivide " + build.version() + ", in C",
                types("").stream().map(build::nanos).toList()));
  }

  private Series magicdiv(Jdk jdk, Libdivide build) {
    return java(
        "magicdiv, " + jdk.label(),
        jdk,
        types("").stream().map(work -> work.under(build.width().jvmOption)).toList(),
        Variant.AGENT);
  }

  private static Series withMean(Series series) {
    return new Series(
        series.name(),
        Stream.concat(series.values().stream(), Stream.of(series.geometricMean())).toList());
  }

  private static List<Work> types(String suffix) {
    return TYPES.stream().map(type -> Catalogue.named(type + suffix)).toList();
  }

  private Series java(String name, Jdk jdk, List<Work> works, Variant variant) {
    return new Series(name, works.stream().map(work -> timer.nanos(jdk, work, variant)).toList());
  }
}
