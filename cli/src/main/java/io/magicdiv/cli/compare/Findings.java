package io.magicdiv.cli.compare;

import io.magicdiv.formats.SpecialisedSite;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What the runs showed. The first run of each kind counts for its output, but not for its time. */
public final class Findings {
  /** How a stream's contents compare. */
  enum Output {
    SAME,
    DIFFERS,
    /** It differs between runs without the agent, so nothing can be said. */
    VARIES;

    String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  final List<Run> plain;
  final List<Run> withAgent;
  final int jvms;
  final List<SpecialisedSite> sites;

  Findings(List<Run> plain, List<Run> withAgent, int jvms, List<SpecialisedSite> sites) {
    this.plain = plain;
    this.withAgent = withAgent;
    this.jvms = jvms;
    this.sites = sites;
  }

  int pairs() {
    return plain.size() - 1;
  }

  SpeedUp speedUp() {
    return SpeedUp.of(
        IntStream.rangeClosed(1, pairs())
            .mapToDouble(pair -> plain.get(pair).wallSeconds() / withAgent.get(pair).wallSeconds())
            .toArray());
  }

  /** Returns the geometric mean, so that the two sides' ratio is the speed-up. */
  static double wallSeconds(List<Run> runs) {
    return Math.exp(
        runs.stream()
            .skip(1)
            .mapToDouble(run -> Math.log(run.wallSeconds()))
            .average()
            .orElseThrow());
  }

  static OptionalDouble cpuSeconds(List<Run> runs) {
    return runs.stream().skip(1).flatMapToDouble(run -> run.cpuSeconds().stream()).average();
  }

  Output compare(Function<Run, String> stream) {
    return plain.stream().map(stream).distinct().count() > 1
        ? Output.VARIES
        : withAgent.stream().map(stream).allMatch(stream.apply(plain.get(0))::equals)
            ? Output.SAME
            : Output.DIFFERS;
  }

  /**
   * Returns the verdict on both streams. Standard error, where logs go, counts only if it is
   * steady.
   */
  Output output() {
    return compare(Run::err) == Output.DIFFERS ? Output.DIFFERS : compare(Run::out);
  }

  /** Returns a run that failed, which can only be one with the agent. */
  Optional<Run> failure() {
    return withAgent.stream().filter(run -> run.status() != 0).findFirst();
  }

  public boolean behavesDifferently() {
    return failure().isPresent() || output() == Output.DIFFERS;
  }

  String conclusion() {
    if (failure().isPresent()) {
      Run failed = failure().orElseThrow();
      return "The command fails only with the agent, with exit status "
          + failed.status()
          + (failed.lastError().isEmpty() ? "." : ": " + failed.lastError());
    } else if (output() == Output.DIFFERS) {
      return "The output is different with the agent, so find out why before you use it.";
    } else if (jvms == 0) {
      return "No JVM reported back, so the command may start none, or may not pass JAVA_TOOL_OPTIONS on.";
    }
    SpeedUp speedUp = speedUp();
    double saved = wallSeconds(plain) - wallSeconds(withAgent);
    if (speedUp.low() > 1) {
      return String.format(
          Locale.ROOT,
          "The agent makes this command %.2f times as fast, and saves %.2f s of %.2f s.",
          speedUp.mean(),
          saved,
          wallSeconds(plain));
    }
    return speedUp.high() < 1
        ? String.format(
            Locale.ROOT,
            "The agent makes this command slower, by %.2f s on top of %.2f s.",
            -saved,
            wallSeconds(plain))
        : "There is no measurable difference.";
  }
}
