package io.magicdiv.bench;

import io.magicdiv.bench.sweep.Shape;
import io.magicdiv.bench.sweep.Shapes;
import io.magicdiv.bench.work.Catalogue;
import io.magicdiv.bench.work.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The command line of the benchmarks. Run it from the project's root, with nothing else running.
 */
@Command(
    name = "magicdiv-bench",
    mixinStandardHelpOptions = true,
    synopsisSubcommandLabel = "COMMAND")
public final class Bench {
  @Option(
      names = "--jdk",
      paramLabel = "HOME",
      description = "A JDK to measure on; repeatable, oldest first. Default: this one.")
  List<Path> homes = new ArrayList<>();

  @Option(names = "--forks", description = "JVMs for each figure. Default: ${DEFAULT-VALUE}.")
  int forks = 2;

  @Option(names = "--agent", description = "Default: ${DEFAULT-VALUE}.")
  Path agent = Path.of("agent/target/magicdiv-agent.jar");

  @Option(names = "--cli", description = "Default: ${DEFAULT-VALUE}.")
  Path cli = Path.of("cli/target/magicdiv-cli.jar");

  @Option(names = "--out", description = "Where pages go. Default: ${DEFAULT-VALUE}.")
  Path out = Path.of("docs/results");

  private final Path scratch;

  private Bench(Path scratch) {
    this.scratch = scratch;
  }

  public static void main(String[] args) throws IOException {
    // Otherwise JMH starts an extra JVM before each fork, to see what it supports.
    System.setProperty("jmh.blackhole.mode", "COMPILER");
    Path scratch = Files.createTempDirectory("magicdiv-bench");
    int status = new CommandLine(new Bench(scratch)).execute(args);
    try (Stream<Path> files = Files.walk(scratch)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    }
    System.exit(status);
  }

  @Command(description = "Prints the speed-up of the work whose name matches a regular expression.")
  void run(
      @Parameters(paramLabel = "NAME") Pattern name,
      @Option(names = "--profiles", description = "Also time it with profiles.") boolean profiles)
      throws IOException {
    List<Work> works = Catalogue.all().filter(work -> name.matcher(work.name()).matches()).toList();
    SpeedTables tables = new SpeedTables(new Timer(agent, cli, scratch, forks), jdks());
    System.out.print(profiles ? tables.libraries(works) : tables.loops(works, true));
  }

  @Command(description = "Writes every page and chart.")
  void all() throws IOException, InterruptedException {
    report();
    processes();
    startup();
    sweep(null);
  }

  @Command(description = "Writes speed.md and comparison.md, with their charts.")
  void report() throws IOException, InterruptedException {
    Timer timer = new Timer(agent, cli, scratch, forks);
    String caption = "Measured on " + processor();
    SpeedTables tables = new SpeedTables(timer, oldestAndNewest());
    write("speed.md", "Speed with and without magicdiv", oldestAndNewest(), tables.page());
    Files.writeString(out.resolve("speed.svg"), tables.chart(caption));
    Comparison comparison = new Comparison(timer, jdks(), Libdivide.build(scratch));
    write("comparison.md", "Comparison with peers", jdks(), comparison.page());
    Files.writeString(out.resolve("comparison.svg"), comparison.chart(caption));
  }

  @Command(description = "Writes processes.md.")
  void processes() throws IOException, InterruptedException {
    write(
        "processes.md",
        "Whole programs",
        oldestAndNewest(),
        new Processes(cli, oldestAndNewest()).page());
  }

  @Command(
      description =
          "Writes sweep.md; with a regular expression, only prints the shapes that match.")
  void sweep(@Parameters(paramLabel = "SHAPE", arity = "0..1") @Nullable Pattern only)
      throws IOException, InterruptedException {
    List<Shape> shapes =
        Shapes.all().stream()
            .filter(shape -> only == null || only.matcher(shape.toString()).find())
            .toList();
    String page = new Sweep(shapes, agent, scratch).page(jdks(), only == null);
    if (only == null) {
      write("sweep.md", "Sweep of loop shapes", jdks(), page);
    } else {
      System.out.print(page);
    }
  }

  @Command(description = "Writes startup.md.")
  void startup() throws IOException, InterruptedException {
    Path libraries = Path.of(System.getProperty("java.class.path")).resolveSibling("lib");
    write(
        "startup.md",
        "Start-up",
        oldestAndNewest(),
        StartUp.page(oldestAndNewest(), agent, libraries, scratch));
  }

  private List<Jdk> jdks() throws IOException {
    List<Jdk> jdks = new ArrayList<>();
    for (Path home : homes.isEmpty() ? List.of(Path.of(System.getProperty("java.home"))) : homes) {
      jdks.add(Jdk.at(home));
    }
    return jdks;
  }

  /** The slow pages leave out the JDKs in between. */
  private List<Jdk> oldestAndNewest() throws IOException {
    List<Jdk> jdks = jdks();
    return Stream.of(jdks.get(0), jdks.get(jdks.size() - 1)).distinct().toList();
  }

  private void write(String file, String title, List<Jdk> used, String body) throws IOException {
    String versions = used.stream().map(Jdk::version).collect(Collectors.joining(", "));
    String page =
        "# %s\n\nWritten by `magicdiv-bench`; [the method](../performance.md).\nMeasured on %s, with JDK %s.\n\n%s"
            .formatted(title, processor(), versions, body);
    Files.writeString(Files.createDirectories(out).resolve(file), page);
    System.out.print(page);
  }

  private static String processor() throws IOException {
    Path description = Path.of("/proc/cpuinfo");
    if (!Files.exists(description)) {
      return System.getProperty("os.arch");
    }
    Map<String, String> facts = new HashMap<>();
    for (String line : Files.readAllLines(description)) {
      String[] parts = line.split("\\s*:\\s*", 2);
      facts.put(parts[0], parts[parts.length - 1]);
    }
    return "%s (family %s, model %s, %s), %d cores"
        .formatted(
            facts.get("model name"),
            facts.get("cpu family"),
            facts.get("model"),
            facts.getOrDefault("flags", "").contains("avx512vl") ? "AVX-512" : "no AVX-512",
            Runtime.getRuntime().availableProcessors());
  }
}
