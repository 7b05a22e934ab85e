package io.magicdiv.bench;

import static java.util.Objects.requireNonNull;

import io.magicdiv.bench.work.Catalogue;
import io.magicdiv.bench.work.Work;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times work with JMH, and remembers the results so that all tables show the same figures. */
final class Timer {
  private record Key(Jdk jdk, String work, int length, List<String> options, Variant variant) {}

  private static final String CLASS_PATH = System.getProperty("java.class.path");

  private final Path cli;
  private final Path agent;
  private final Path scratch;
  private final int forks;
  private final Map<Key, Double> results = new HashMap<>();

  Timer(Path agent, Path cli, Path scratch, int forks) {
    this.cli = cli;
    this.agent = agent;
    this.scratch = scratch;
    this.forks = forks;
  }

  /** Times the variants in alternating forks, so that a drift in the machine's speed hits all. */
  void measure(Jdk jdk, Work work, Variant... variants) {
    List<Variant> missing =
        Stream.of(variants)
            .filter(variant -> !results.containsKey(key(jdk, work, variant)))
            .toList();
    for (int fork = 0; fork < forks; fork++) {
      fork(jdk, work, missing);
    }
  }

  private void fork(Jdk jdk, Work work, List<Variant> variants) {
    for (Variant variant : variants) {
      double nanos = fork(jdk, work, variant);
      System.err.printf(
          Locale.ROOT,
          "%s %s %d %s %.3f%n",
          jdk.label(),
          work.name(),
          work.length(),
          variant,
          nanos);
      results.merge(key(jdk, work, variant), nanos, Math::min);
    }
  }

  /** Returns the nanoseconds for each element, in the fastest iteration of any fork. */
  double nanos(Jdk jdk, Work work, Variant variant) {
    measure(jdk, work, variant);
    return requireNonNull(results.get(key(jdk, work, variant)));
  }

  double speedUp(Jdk jdk, Work work, Variant variant) {
    measure(jdk, work, Variant.PLAIN, variant);
    return nanos(jdk, work, Variant.PLAIN) / nanos(jdk, work, variant);
  }

  private static Key key(Jdk jdk, Work work, Variant variant) {
    return new Key(jdk, work.name(), work.length(), work.jvmOptions(), variant);
  }

  private double fork(Jdk jdk, Work work, Variant variant) {
    try {
      List<String> jvmOptions = new ArrayList<>(work.jvmOptions());
      jvmOptions.addAll(agentOption(jdk, work, variant));
      if (jdk.release() >= 23) {
        // JMH uses Unsafe, and each fork would warn of it.
        jvmOptions.add("--sun-misc-unsafe-memory-access=allow");
      }
      // JMH gives its forks the class path that this property names.
      System.setProperty(
          "java.class.path",
          variant == Variant.OFFLINE
              ? rewritten(jdk) + File.pathSeparator + CLASS_PATH
              : CLASS_PATH);
      boolean slowToWarm = work.length() == 1 || work.length() > 1_000_000;
      Options options =
          new OptionsBuilder()
              .include(WorkBenchmark.class.getName())
              .param("name", work.name())
              .param("length", Integer.toString(work.length()))
              .mode(Mode.AverageTime)
              .timeUnit(TimeUnit.NANOSECONDS)
              .warmupIterations(slowToWarm ? 15 : 7)
              .warmupTime(TimeValue.milliseconds(100))
              .threads(work.threads())
              .measurementIterations(15)
              .measurementTime(TimeValue.milliseconds(20))
              .forks(1)
              .jvm(jdk.java())
              .jvmArgs(jvmOptions.toArray(String[]::new))
              .verbosity(VerboseMode.SILENT)
              .shouldFailOnError(true)
              .build();
      return new Runner(options).runSingle().getPrimaryResult().getStatistics().getMin()
          / work.length();
    } catch (IOException | InterruptedException | RunnerException e) {
      throw new IllegalStateException("cannot time " + work.name() + " on " + jdk.label(), e);
    } finally {
      System.setProperty("java.class.path", CLASS_PATH);
    }
  }

  private List<String> agentOption(Jdk jdk, Work work, Variant variant)
      throws IOException, InterruptedException {
    String flag = "-javaagent:" + agent;
    return switch (variant) {
      case PLAIN, OFFLINE -> List.of();
      case AGENT -> List.of(flag);
      case RECORDING -> List.of(flag + "=record=" + scratch.resolve("discarded.json"));
      case PROFILED -> List.of(flag + "=live=false,profile=" + train(jdk, work));
      case WRONG_PROFILE ->
          List.of(flag + "=live=false,profile=" + withOtherDivisors(train(jdk, work)));
    };
  }

  private Path rewritten(Jdk jdk) throws IOException, InterruptedException {
    Path jar = scratch.resolve("rewritten-" + jdk.release() + ".jar");
    if (!Files.exists(jar)) {
      jdk.run(
          List.of(
              "-jar",
              cli.toString(),
              "rewrite",
              CLASS_PATH,
              "-o",
              jar.toString(),
              "--release=" + jdk.release()));
    }
    return jar;
  }

  private Path train(Jdk jdk, Work work) throws IOException, InterruptedException {
    Path profile = scratch.resolve(work.name() + ".json");
    if (!Files.exists(profile)) {

      jdk.run(
          List.of(
              "-javaagent:" + agent + "=record=" + profile,
              "-cp",
              CLASS_PATH,
              Catalogue.class.getName(),
              work.name(),
              "100"));
    }
    return profile;
  }

  private Path withOtherDivisors(Path profile) throws IOException {
    String text =
        Pattern.compile("(?<=\"divisor\":)-?\\d+")
            .matcher(Files.readString(profile))
            .replaceAll(divisor -> Long.toString(Long.parseLong(divisor.group()) + 2));
    return Files.writeString(scratch.resolve("wrong.json"), text);
  }
}
