package io.magicdiv.cli;

import io.magicdiv.offline.ClassStep;
import io.magicdiv.offline.OfflineRewriter;
import io.magicdiv.offline.Summary;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "rewrite", description = "Rewrites a class file, a directory, a jar or a war.")
final class RewriteCommand extends BaseCommand {
  @Parameters(paramLabel = "IN", description = "What to rewrite.")
  Path in = Path.of("");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      required = true,
      description = "Where to write it; may be IN.")
  Path output = Path.of("");

  @Option(
      names = "--check",
      description = "Make each rewritten division check its result. For tests.")
  boolean check;

  @Mixin PlanningOptions planning = new PlanningOptions();

  @Override
  public Integer call() throws IOException {
    Progress progress = new Progress(commandLine().getErr());
    Summary summary = new Summary(line -> Main.say(commandLine(), line));
    ClassStep step =
        new ClassStep(
            planning.settings(check),
            planning.classes.filter(commandLine()),
            progress.counting(summary));
    try (OfflineRewriter rewriter = new OfflineRewriter(step)) {
      Runtime.getRuntime().addShutdownHook(new Thread(rewriter::abandon));
      rewriter.rewrite(in, output);
    } finally {
      progress.clear();
    }
    step.warnings().forEach(line -> Main.say(commandLine(), line));
    out().println(summary);
    step.releaseAdvice().forEach(out()::println);
    return 0;
  }
}
