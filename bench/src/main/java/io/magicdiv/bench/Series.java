package io.magicdiv.bench;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A named row of figures, one for each column of a table or each position on a chart's axis. */
record Series(String name, List<Double> values) {
  double geometricMean() {
    return Math.exp(values.stream().mapToDouble(Math::log).average().orElse(0));
  }

  Series dividedBy(Series other, String title) {
    return new Series(
        title,
        IntStream.range(0, values.size())
            .mapToObj(i -> values.get(i) / other.values.get(i))
            .toList());
  }

  List<String> cells(Function<Double, String> format) {
    return Stream.concat(Stream.of(name), values.stream().map(format)).toList();
  }
}
