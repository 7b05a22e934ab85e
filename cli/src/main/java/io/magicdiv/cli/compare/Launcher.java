package io.magicdiv.cli.compare;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Starts the command, with or without the agent. Every JVM below it reads an options file that
 * JAVA_TOOL_OPTIONS names. Only that file changes from run to run, so the environment, and the line
 * in which a JVM announces it, are the same in all.
 */
public final class Launcher implements AutoCloseable {
  private static final String VARIABLE = "JAVA_TOOL_OPTIONS";
  private static final String AGENT = "magicdiv-agent.jar";
  private static final Path OWN_STATISTICS = Path.of("/proc/self/stat");
  private static final double TICKS_PER_SECOND = 100;

  private final ProcessBuilder builder;
  private final String agentOptions;
  private final Duration timeout;
  private final Path scratch;
  private @Nullable Process running;
  private boolean closed;

  /**
   * Prepares to run a command.
   *
   * @param input the file that each run reads as its standard input, or null for none
   */
  public Launcher(List<String> command, @Nullable Path input, String agentOptions, Duration timeout)
      throws IOException {
    this.agentOptions = agentOptions;
    this.timeout = timeout;
    scratch = Files.createTempDirectory("magicdiv-compare");
    try (InputStream in = requireNonNull(Launcher.class.getResourceAsStream(AGENT), AGENT)) {
      Files.copy(in, scratch.resolve(AGENT));
    }
    builder = new ProcessBuilder(command);
    builder.redirectInput(
        input == null
            ? ProcessBuilder.Redirect.PIPE
            : ProcessBuilder.Redirect.from(input.toFile()));
    builder
        .environment()
        .merge(
            VARIABLE,
            "\"-XX:VMOptionsFile=" + scratch.resolve("options") + "\"",
            (own, added) -> own + " " + added);
  }

  Run plain() throws IOException, InterruptedException {
    return run("");
  }

  Run withAgent() throws IOException, InterruptedException {
    return run(agent(agentOptions));
  }

  /** Writing reports takes time, so this run is not one to be timed. */
  Run withReports() throws IOException, InterruptedException {
    return run(agent(agentOptions + ",report=" + scratch.resolve("reports").resolve("%p.json")));
  }

  /** Returns the report of each JVM that ended in good order under {@link #withReports}. */
  List<Path> reports() throws IOException {
    try (Stream<Path> files = Files.list(Files.createDirectories(scratch.resolve("reports")))) {
      return files.filter(file -> file.toString().endsWith(".json")).sorted().toList();
    }
  }

  private String agent(String options) {
    return "\"-javaagent:" + scratch.resolve(AGENT) + "=" + options + "\"";
  }

  private Run run(String jvmOptions) throws IOException, InterruptedException {
    OptionalDouble cpuBefore = childrensCpuSeconds();
    long start = System.nanoTime();
    Process process = start(jvmOptions);
    process.getOutputStream().close();
    Drain out = new Drain(process.getInputStream());
    Drain err = new Drain(process.getErrorStream());
    if (!process.waitFor(timeout.toSeconds(), TimeUnit.SECONDS)) {
      throw new IOException(
          "the command did not end within "
              + timeout.toSeconds()
              + " s, and was stopped; give it longer with --timeout");
    }
    double wall = (double) (System.nanoTime() - start) / 1e9;
    OptionalDouble cpu =
        childrensCpuSeconds().stream().map(after -> after - cpuBefore.orElseThrow()).findFirst();
    requireOpen();
    return new Run(wall, cpu, process.exitValue(), out.hash(), err.hash(), err.lastMessage());
  }

  private synchronized Process start(String jvmOptions) throws IOException, InterruptedException {
    requireOpen();
    Files.writeString(scratch.resolve("options"), jvmOptions, Charset.defaultCharset());
    try {
      running = builder.start();
      return running;
    } catch (IOException e) {
      throw new IOException(
          "cannot start '"
              + builder.command().get(0)
              + "': "
              + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
          e);
    }
  }

  private synchronized void requireOpen() throws InterruptedException {
    if (closed) {
      throw new InterruptedException();
    }
  }

  /** Only Linux tells a JVM what its finished children have used. */
  private static OptionalDouble childrensCpuSeconds() throws IOException {
    if (!Files.exists(OWN_STATISTICS)) {
      return OptionalDouble.empty();
    }
    String line = Files.readString(OWN_STATISTICS);
    String[] fields = line.substring(line.lastIndexOf(')') + 2).split(" ", -1);
    return OptionalDouble.of(
        (double) (Long.parseLong(fields[13]) + Long.parseLong(fields[14])) / TICKS_PER_SECOND);
  }

  /**
   * Stops the command with all that it has started, and removes the files. Any thread may call it.
   */
  @Override
  public synchronized void close() {
    closed = true;
    if (running != null) {
      List<ProcessHandle> tree =
          Stream.concat(Stream.of(running.toHandle()), running.descendants()).toList();
      tree.forEach(ProcessHandle::destroy);
      // Each gets a moment to clean up.
      CompletableFuture.allOf(
              tree.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
          .completeOnTimeout(null, 2, TimeUnit.SECONDS)
          .join();
      tree.forEach(ProcessHandle::destroyForcibly);
    }
    FileUtils.deleteQuietly(scratch.toFile());
  }
}
