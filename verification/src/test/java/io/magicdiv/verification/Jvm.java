package io.magicdiv.verification;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts the JDK's tools and the built jars. */
final class Jvm {
  static final Path AGENT =
      Path.of("../agent/target/magicdiv-agent.jar").toAbsolutePath().normalize();
  static final Path CLI = Path.of("../cli/target/magicdiv-cli.jar").toAbsolutePath().normalize();

  /** What a process printed, and its exit status. */
  record Result(String out, String err, int status) {
    /** Returns the standard output of a run that succeeded and had nothing else to say. */
    String quietOutput() {
      assertThat(err).isEmpty();
      assertThat(status).isZero();
      return out.strip();
    }
  }

  private Jvm() {}

  static String agent(String options) {
    return "-javaagent:" + AGENT + (options.isEmpty() ? "" : "=" + options);
  }

  static Result java(Object... arguments) {
    return tool("java", arguments);
  }

  static Result cli(Object... arguments) {
    return java("-jar", CLI, List.of(arguments));
  }

  static Result tool(String name, Object... arguments) {
    return finish(start(name, arguments));
  }

  /** Starts a tool. An argument that is a list stands for its elements. */
  static Process start(String name, Object... arguments) {
    Stream<String> executable =
        Stream.of(Path.of(System.getProperty("java.home"), "bin", name).toString());
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(executable, flatten(List.of(arguments))).toList());
    // The JVM would announce these on standard error.
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"));
    try {
      return builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Result finish(Process process) {
    CompletableFuture<String> err =
        CompletableFuture.supplyAsync(
            () -> text(process.getErrorStream()), task -> new Thread(task).start());
    return new Result(
        text(process.getInputStream()), err.join(), process.onExit().join().exitValue());
  }

  private static Stream<String> flatten(Object argument) {
    return argument instanceof List<?> list
        ? list.stream().flatMap(Jvm::flatten)
        : Stream.of(argument.toString());
  }

  private static String text(InputStream in) {
    try {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs javac or jar in this JVM, which is quicker. */
  static void inProcess(String name, Object... arguments) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    int status =
        java.util.spi.ToolProvider.findFirst(name)
            .orElseThrow()
            .run(writer, writer, flatten(List.of(arguments)).toArray(String[]::new));
    assertThat(status).as(output.toString()).isZero();
  }

  static String path(Object... entries) {
    return flatten(List.of(entries)).collect(Collectors.joining(File.pathSeparator));
  }

  /** Returns the jars of this test's class path whose names start with any of the prefixes. */
  static List<Path> jars(String... prefixes) {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .filter(jar -> Stream.of(prefixes).anyMatch(jar.getFileName().toString()::startsWith))
        .toList();
  }

  /** Returns the regular files below a directory, sorted and relative to it. */
  static List<Path> files(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      return files.filter(Files::isRegularFile).map(directory::relativize).sorted().toList();
    }
  }
}
