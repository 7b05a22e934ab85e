package io.magicdiv.bench;

import static java.util.Objects.requireNonNull;

import io.magicdiv.bench.sweep.Shape;
import io.magicdiv.bench.sweep.Shapes;
import io.magicdiv.bench.sweep.Stopwatch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the loop shapes on each JVM, measures the slow ones again, and lists those that stay slow.
 */
final class Sweep {
  private static final double FLOOR = 0.95;
  private static final int RETRIES = 4;

  /** More would use up the JVM's budget for recompilation, and go unraced. */
  private static final int SHAPES_IN_JVM = 8;

  private static final int SAMPLE_STEP = 7;
  private static final List<String> SAMPLED_OPTIONS =
      List.of("-XX:UseAVX=2", "-XX:TieredStopAtLevel=1", "-XX:UseAVX=0", "-XX:-UseSuperWord");

  private final List<Shape> shapes;
  private final Path agent;
  private final Path classes;
  private final Table summary =
      new Table(List.of("JVM", "shapes", "geometric mean", "best", "worst", "under 0.95x"));
  private final Table losses = new Table(List.of("Shape", "JVM", "speed-up"));

  Sweep(List<Shape> shapes, Path agent, Path scratch) throws IOException {
    this.shapes = shapes;
    this.agent = agent;
    this.classes = scratch.resolve("shapes");
    Shapes.compile(shapes, classes);
  }

  String page(List<Jdk> jdks, boolean withOptions) throws IOException, InterruptedException {
    for (Jdk jdk : jdks) {
      run(jdk, List.of(), 1);
    }
    for (String option : withOptions ? SAMPLED_OPTIONS : List.<String>of()) {
      for (Jdk jdk : Stream.of(jdks.get(0), jdks.get(jdks.size() - 1)).distinct().toList()) {
        run(jdk, List.of(option), SAMPLE_STEP);
      }
    }
    return summary
        + "\n## Shapes that stay under 0.95x\n\n`FOR` counts `i` from 0 to `n`.\n\n"
        + losses;
  }

  private void run(Jdk jdk, List<String> options, int step)
      throws IOException, InterruptedException {
    Map<Integer, List<Double>> ratios = new TreeMap<>();
    List<Integer> pending =
        IntStream.range(0, shapes.size()).filter(number -> number % step == 0).boxed().toList();
    measure(jdk, options, pending, ratios);
    // Where code lands in memory moves a short loop's time, so each retry gets a fresh JVM.
    List<Integer> outliers =
        pending.stream().filter(number -> median(ratios.get(number)) < FLOOR).toList();
    for (int retry = 0; retry < RETRIES && !outliers.isEmpty(); retry++) {
      List<Integer> shuffled = new ArrayList<>(outliers);
      Collections.shuffle(shuffled, new Random(retry));
      measure(jdk, options, shuffled, ratios);
    }
    String label =
        jdk.label()
            + options.stream().map(option -> " `" + option + "`").collect(Collectors.joining());
    DoubleSummaryStatistics logs =
        ratios.values().stream().mapToDouble(runs -> Math.log(median(runs))).summaryStatistics();
    List<Integer> slow =
        outliers.stream().filter(number -> median(ratios.get(number)) < FLOOR).toList();
    summary.row(
        List.of(
            label,
            Long.toString(logs.getCount()),
            Table.ratio(Math.exp(logs.getAverage())),
            Table.ratio(Math.exp(logs.getMax())),
            Table.ratio(Math.exp(logs.getMin())),
            Integer.toString(slow.size())));
    slow.forEach(
        number ->
            losses.row(
                List.of(
                    shapes.get(number).toString(),
                    label,
                    Table.ratio(median(ratios.get(number))))));
  }

  private void measure(
      Jdk jdk, List<String> options, List<Integer> numbers, Map<Integer, List<Double>> ratios)
      throws IOException, InterruptedException {
    for (int from = 0; from < numbers.size(); from += SHAPES_IN_JVM) {
      measureInOneJvm(
          jdk,
          options,
          numbers.subList(from, Math.min(from + SHAPES_IN_JVM, numbers.size())),
          ratios);
    }
  }

  private void measureInOneJvm(
      Jdk jdk, List<String> options, List<Integer> numbers, Map<Integer, List<Double>> ratios)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(
        List.of(
            "-Xbatch",
            "-javaagent:" + agent + "=includes=rewritten.*",
            "-cp",
            classes + File.pathSeparator + System.getProperty("java.class.path"),
            Stopwatch.class.getName()));
    numbers.forEach(number -> arguments.add(number.toString()));
    for (String line : jdk.run(arguments).lines().toList()) {
      String[] fields = line.split(" ", -1);
      int number = Integer.parseInt(fields[0]);
      double ratio = Double.parseDouble(fields[1]);
      ratios.computeIfAbsent(number, key -> new ArrayList<>()).add(ratio);
      System.err.println(
          String.join(
              "\t",
              jdk.label() + options,
              Table.ratio(ratio),
              fields[2] + " ns",
              shapes.get(number).toString()));
    }
  }

  private static double median(@Nullable List<Double> values) {
    return requireNonNull(values).stream().sorted().toList().get(values.size() / 2);
  }
}
