package io.magicdiv.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.magicdiv.examples.BucketTimestamps;
import io.magicdiv.examples.QuantiseSamples;
import io.magicdiv.examples.ShardKeys;
import io.magicdiv.examples.StreamWindows;
import io.magicdiv.examples.UnsignedDivision;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times each example with and without the agent, and checks that its output is the same. */
public final class Demo {
  private static final List<Class<?>> EXAMPLES =
      List.of(
          UnsignedDivision.class,
          ShardKeys.class,
          StreamWindows.class,
          BucketTimestamps.class,
          QuantiseSamples.class);
  private static final Pattern TIME = Pattern.compile("best time in ns: (\\d+)");

  private record Run(String output, double millis) {}

  private Demo() {}

  /** Takes the agent's jar as its argument; by default, the one built beside this jar. */
  public static void main(String[] args) throws Exception {
    Path self = Path.of(Demo.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path agent =
        args.length > 0
            ? Path.of(args[0])
            : self.resolve("../../../agent/target/magicdiv-agent.jar").normalize();
    if (!Files.isRegularFile(agent)) {
      System.err.println("demo: " + agent + ": no such file; give the path of magicdiv-agent.jar");
      System.exit(1);
    }
    List<String> rows = new ArrayList<>();
    boolean allEqual = true;
    for (Class<?> example : EXAMPLES) {
      String name = example.getSimpleName();
      System.err.printf("[%d/%d] %s: plain...", rows.size() + 1, EXAMPLES.size(), name);
      Run plain = run(self, example, List.of());
      System.err.println(" with the agent...");
      Run fast = run(self, example, List.of("-javaagent:" + agent));
      boolean equal = plain.output().equals(fast.output());
      allEqual &= equal;
      rows.add(
          String.format(
              Locale.ROOT,
              "%-18s %9.3f %9.3f %8.1fx  %s",
              name,
              plain.millis(),
              fast.millis(),
              plain.millis() / fast.millis(),
              equal ? "equal" : "DIFFERENT"));
    }
    System.out.printf(
        "%n%-18s %9s %9s %9s  %s%n", "Example", "plain ms", "agent ms", "speed-up", "output");
    rows.forEach(System.out::println);
    System.exit(allEqual ? 0 : 1);
  }

  private static Run run(Path classPath, Class<?> example, List<String> options)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-cp", classPath.toString(), example.getName()));
    Process process = new ProcessBuilder(command).start();
    String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    Matcher time = TIME.matcher(errors);
    if (process.waitFor() != 0 || !time.find()) {
      throw new IOException(example.getSimpleName() + " failed: " + errors);
    }
    return new Run(output, Long.parseLong(time.group(1)) / 1e6);
  }
}
