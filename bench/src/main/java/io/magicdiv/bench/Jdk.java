package io.magicdiv.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** A JDK to measure on. */
record Jdk(Path home, String version) {
  static Jdk at(Path home) throws IOException {
    Properties release = new Properties();
    try (Reader in = Files.newBufferedReader(home.resolve("release"))) {
      release.load(in);
    }
    return new Jdk(home, release.getProperty("JAVA_VERSION", "").replace("\"", ""));
  }

  String java() {
    return home.resolve("bin").resolve("java").toString();
  }

  int release() {
    return Runtime.Version.parse(version).feature();
  }

  String label() {
    return "JDK " + release();
  }

  /** Runs {@code java} and returns its standard output. */
  String run(List<String> arguments) throws IOException, InterruptedException {
    return execute(Stream.concat(Stream.of(java()), arguments.stream()).toList());
  }

  static String execute(List<String> command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(command.get(0) + " exited with " + process.exitValue());
    }
    return output;
  }
}
