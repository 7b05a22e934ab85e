package io.magicdiv.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.magicdiv.cli.compare.Experiment;
import io.magicdiv.cli.compare.Findings;
import io.magicdiv.cli.compare.FindingsJson;
import io.magicdiv.cli.compare.FindingsText;
import io.magicdiv.cli.compare.Launcher;
import io.magicdiv.core.ClassFilter;
import io.magicdiv.formats.FileProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    showEndOfOptionsDelimiterInUsageHelp = true,
    description = {
      "Times a command with and without the agent, and compares its output.",
      "The command runs several times, at least eight, so it must be safe to repeat. It may be java, or a script, mvn or gradle that starts java."
    })
final class CompareCommand extends BaseCommand {
  @Parameters(
      paramLabel = "COMMAND",
      arity = "1..*",
      description = "The command and its arguments, which reach it as they are, with no shell.")
  List<String> command = List.of();

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "The most timed runs of each kind. Default: ${DEFAULT-VALUE}.")
  int runs = 10;

  @Option(
      names = "--time",
      paramLabel = "SECONDS",
      description =
          "Stop before this much time has passed, but not before three timed runs of each kind. Default: ${DEFAULT-VALUE}.")
  int seconds = 50;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Give up if one run takes longer. Default: ${DEFAULT-VALUE}.")
  int timeout = 600;

  @Option(
      names = "--input",
      paramLabel = "FILE",
      description = "What each run reads as its standard input. Default: nothing.")
  @Nullable Path input;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Mixin FilterOptions classes = new FilterOptions();

  @Override
  public Integer call() throws IOException {
    if (runs < Experiment.MIN_PAIRS || seconds < 1 || timeout < 1) {
      throw misuse(
          "--runs must be at least "
              + Experiment.MIN_PAIRS
              + ", and --time and --timeout at least 1");
    }
    if (input != null && !(Files.isRegularFile(input) && Files.isReadable(input))) {
      throw new FileProblem(input, "not a file that can be read");
    }
    ClassFilter filter = classes.filter(commandLine());
    String agentOptions =
        "includes="
            + ClassFilter.text(filter.includes())
            + ",excludes="
            + ClassFilter.text(filter.excludes());
    Findings findings;
    try (Launcher launcher =
        new Launcher(command, input, agentOptions, Duration.ofSeconds(timeout))) {
      Runtime.getRuntime().addShutdownHook(new Thread(launcher::close));
      findings =
          new Experiment(
                  launcher,
                  runs,
                  Duration.ofSeconds(seconds),
                  line -> Main.say(commandLine(), line))
              .run();
    } catch (InterruptedException e) {
      return 1;
    }
    if (json) {
      // JSON is UTF-8 whatever the terminal's encoding is.
      System.out.write((new FindingsJson(findings).text() + "\n").getBytes(UTF_8));
      System.out.flush();
    } else {
      new FindingsText(findings).lines().forEach(line -> out().println(Main.printable(line)));
    }
    return findings.behavesDifferently() ? 1 : 0;
  }
}
