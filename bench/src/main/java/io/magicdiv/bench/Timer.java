package io.magicdiv.bench;

import static java.util.Objects.requireNonNull;

import io.magicdiv.bench.work.Catalogue;
import io.magicdiv.bench.work.Work;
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

  private static final int EXTRA_FORKS = 3;

  private final Map<Key, Double> speedUps = new HashMap<>();
  private final Path agent;
  private final Path scratch;
  private final int forks;
  private final Map<Key, Double> results = new HashMap<>();

  Timer(Path agent, Path scratch, int forks) {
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
    return speedUps.computeIfAbsent(key(jdk, work, variant), key -> compare(jdk, work, variant));
  }

  /** Both sides get as many forks, since more forks would give one the lower minimum. */
  private double compare(Jdk jdk, Work work, Variant variant) {
    measure(jdk, work, Variant.PLAIN, variant);
    double plain = nanos(jdk, work, Variant.PLAIN);
    double other = nanos(jdk, work, variant);
    for (int extra = 0;
        extra < EXTRA_FORKS && variant != Variant.RECORDING && isCloseCall(plain / other);
        extra++) {
      plain = Math.min(plain, fork(jdk, work, Variant.PLAIN));
      other = Math.min(other, fork(jdk, work, variant));
    }
    results.put(key(jdk, work, variant), other);
    return plain / other;
  }

  /** A busy neighbour during one side's forks looks like a loss, or like such a gain. */
  private static boolean isCloseCall(double ratio) {
    return ratio < 0.975 || ratio > 1.025 && ratio < 1.22;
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
      boolean slowToWarm = work.length() == 1 || work.length() > 1_000_000;
      Options options =
          new OptionsBuilder()
              .include(WorkBenchmark.class.getName())
              .param("name", work.name())
              .param("length", Integer.toString(work.length()))
              .mode(Mode.AverageTime)
              .timeUnit(TimeUnit.NANOSECONDS)
              .warmupIterations(slowToWarm ? 20 : 5)
              .warmupTime(TimeValue.milliseconds(100))
              .measurementIterations(20)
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
    }
  }

  private List<String> agentOption(Jdk jdk, Work work, Variant variant)
      throws IOException, InterruptedException {
    String flag = "-javaagent:" + agent;
    return switch (variant) {
      case PLAIN -> List.of();
      case AGENT -> List.of(flag);
      case RECORDING -> List.of(flag + "=record=" + scratch.resolve("discarded.json"));
      case PROFILED -> List.of(flag + "=profile=" + train(jdk, work));
      case WRONG_PROFILE -> List.of(flag + "=profile=" + withOtherDivisors(train(jdk, work)));
    };
  }

  private Path train(Jdk jdk, Work work) throws IOException, InterruptedException {
    Path profile = scratch.resolve(work.name() + ".json");
    if (!Files.exists(profile)) {
      String classPath = System.getProperty("java.class.path");
      jdk.run(
          List.of(
              "-javaagent:" + agent + "=record=" + profile,
              "-cp",
              classPath,
              Catalogue.class.getName(),
              work.name()));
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
