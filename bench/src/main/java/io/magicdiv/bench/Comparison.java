package io.magicdiv.bench;

import io.magicdiv.bench.work.Catalogue;
import io.magicdiv.bench.work.Work;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** magicdiv beside its peers, on the same work. */
final class Comparison {
  private static final List<String> WIDTHS = List.of("int", "unsigned", "long", "longUnsigned");
  private static final List<String> WIDTH_TITLES =
      List.of("int", "unsigned int", "long", "unsigned long");
  private static final List<Integer> LENGTHS = List.of(4, 16, 64, 256, 4096, 262_144, 8_388_608);

  private final Timer timer;
  private final List<Jdk> jdks;
  private final Jdk newest;
  private final List<Series> byWidth = new ArrayList<>();
  private final List<Series> byLength = new ArrayList<>();
  private final List<Series> libraries = new ArrayList<>();
  private final List<Series> heldToAvx2 = new ArrayList<>();
  private final List<Series> inC = new ArrayList<>();

  /** Measures everything. The rows that do not name a JDK are from the last one. */
  Comparison(Timer timer, List<Jdk> jdks, Optional<Libdivide> libdivide)
      throws IOException, InterruptedException {
    this.timer = timer;
    this.jdks = jdks;
    this.newest = jdks.get(jdks.size() - 1);
    List<Work> lengths = LENGTHS.stream().map(Catalogue.named("int")::withLength).toList();
    byWidth.add(java("HotSpot", newest, widths(""), Variant.PLAIN));
    byLength.add(java("HotSpot", newest, lengths, Variant.PLAIN));
    for (Jdk jdk : jdks) {
      byWidth.add(magicdiv(jdk));
    }
    if (libdivide.isPresent()) {
      List<Work> narrower = widths("").stream().map(work -> work.under("-XX:UseAVX=2")).toList();
      jdks.forEach(
          jdk ->
              heldToAvx2.add(
                  java("magicdiv, " + jdk.label() + ", AVX2 only", jdk, narrower, Variant.AGENT)));
      byWidth.add(heldToAvx2.get(jdks.size() - 1));
    }
    byLength.add(java("magicdiv, " + newest.label(), newest, lengths, Variant.AGENT));
    byWidth.add(libdivide4j(newest));
    if (libdivide.isPresent()) {
      for (String style : List.of("scalar", "AVX2")) {
        List<Double> nanos = new ArrayList<>();
        for (String width : WIDTHS) {
          nanos.add(libdivide.get().nanos(width, style.toLowerCase(Locale.ROOT), 4096));
        }
        inC.add(new Series("libdivide " + style, nanos));
      }
      byWidth.addAll(inC);
      List<Double> nanos = new ArrayList<>();
      for (int length : LENGTHS) {
        nanos.add(libdivide.get().nanos("int", "avx2", length));
      }
      byLength.add(new Series("libdivide AVX2", nanos));
    }
    byWidth.add(
        java(
            "array copy",
            newest,
            Stream.of("copyInts", "copyInts", "copyLongs", "copyLongs")
                .map(Catalogue::named)
                .toList(),
            Variant.PLAIN));
    byLength.add(
        java(
            "array copy",
            newest,
            LENGTHS.stream().map(Catalogue.named("copyInts")::withLength).toList(),
            Variant.PLAIN));
    for (Variant variant : List.of(Variant.AGENT, Variant.PROFILED)) {
      String name = variant == Variant.AGENT ? "magicdiv, " + newest.label() : "with a profile";
      libraries.add(
          new Series(
              name,
              Catalogue.LIBRARIES.stream()
                  .map(work -> timer.speedUp(newest, work, variant))
                  .toList()));
    }
  }

  String page() {
    Table widths =
        new Table(
            Stream.of(List.of("4,096 elements"), WIDTH_TITLES, List.of("geometric mean"))
                .flatMap(List::stream)
                .toList());
    byWidth.forEach(series -> widths.row(withMean(series).cells(Table::nanos)));
    Table ratios =
        new Table(
            Stream.of(List.of("Speed of magicdiv over"), WIDTH_TITLES, List.of("geometric mean"))
                .flatMap(List::stream)
                .toList());
    for (Jdk jdk : jdks) {
      for (Series peer : Stream.concat(Stream.of(libdivide4j(jdk)), inC.stream()).toList()) {
        ratios.row(
            withMean(peer.dividedBy(magicdiv(jdk), peer.name() + ", " + jdk.label()))
                .cells(Table::ratio));
      }
    }
    for (Series own : heldToAvx2) {
      ratios.row(
          withMean(inC.get(1).dividedBy(own, own.name().replace("magicdiv", "libdivide AVX2")))
              .cells(Table::ratio));
    }
    Table lengths =
        new Table(Stream.concat(Stream.of("`int` elements"), lengthTitles().stream()).toList());
    byLength.forEach(series -> lengths.row(series.cells(Table::nanos)));
    String absent =
        inC.isEmpty()
            ? "libdivide is left out: it needs a C compiler, `libdivide.h` and AVX2.\n\n"
            : "";
    return """
        ![The figures below as a chart](comparison.svg)

        Nanoseconds for each element of `out[i] = in[i] / d`, with the divisor's preparation included.
        Java rows that name no JDK ran on %s, and "AVX2 only" means `-XX:UseAVX=2`.
        The libraries' figures are in [speed.md](speed.md#libraries).

        %s%s
        %s
        %s"""
        .formatted(newest.label(), absent, widths, ratios, lengths);
  }

  String chart(String caption) {
    Chart chart = new Chart();
    chart.bars(
        "Time to divide an array of 4,096 (ns for each element; shorter is better)",
        WIDTH_TITLES,
        byWidth,
        Table::nanos);
    chart.lines(
        "Against the length of an int array (ns for each element)", lengthTitles(), byLength);
    chart.bars(
        "Unmodified libraries (speed-up; 1x is unchanged)",
        Catalogue.LIBRARIES.stream().map(Work::name).toList(),
        libraries,
        Table::ratio);
    return chart.svg(caption);
  }

  private static List<String> lengthTitles() {
    return LENGTHS.stream().map(length -> String.format(Locale.ROOT, "%,d", length)).toList();
  }

  private static Series withMean(Series series) {
    return new Series(
        series.name(),
        Stream.concat(series.values().stream(), Stream.of(series.geometricMean())).toList());
  }

  private Series magicdiv(Jdk jdk) {
    return java("magicdiv, " + jdk.label(), jdk, widths(""), Variant.AGENT);
  }

  private Series libdivide4j(Jdk jdk) {
    return java("libdivide4j", jdk, widths(".libdivide4j"), Variant.PLAIN);
  }

  private static List<Work> widths(String suffix) {
    return WIDTHS.stream().map(width -> Catalogue.named(width + suffix)).toList();
  }

  private Series java(String name, Jdk jdk, List<Work> works, Variant variant) {
    return new Series(name, works.stream().map(work -> timer.nanos(jdk, work, variant)).toList());
  }
}
