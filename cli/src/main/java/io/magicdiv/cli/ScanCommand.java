package io.magicdiv.cli;

import io.magicdiv.core.Settings;
import io.magicdiv.core.SiteReport;
import io.magicdiv.formats.Report;
import io.magicdiv.formats.ReportJson;
import io.magicdiv.offline.ClassStep;
import io.magicdiv.offline.Observer;
import io.magicdiv.offline.OfflineRewriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "scan",
    description = "Lists divisions with their plans, or why they are left alone. Changes nothing.")
final class ScanCommand extends BaseCommand {
  @Parameters(
      paramLabel = "IN",
      arity = "1..*",
      description = "Class files, directories, jars or wars.")
  List<Path> inputs = List.of();

  @Option(names = "--json", description = "Print JSON, in the format of the agent's report.")
  boolean json;

  @Option(names = "--all", description = "List every division, not only those that matter most.")
  boolean all;

  @Mixin PlanningOptions planning = new PlanningOptions();

  @Override
  public Integer call() throws IOException {
    Settings settings = planning.settings(false);
    Report report = new Report(settings.profile(), Integer.MAX_VALUE);
    Progress progress = new Progress(commandLine().getErr());
    Observer collector =
        new Observer() {
          @Override
          public void classDone(List<SiteReport> sites) {
            sites.forEach(report::add);
          }

          @Override
          public void untouched(String place, String cause) {
            report.addUntouched(place, cause);
            Main.say(commandLine(), place + ": " + cause + "; not scanned");
          }
        };
    ClassStep step =
        new ClassStep(
            settings, planning.classes.filter(commandLine()), progress.counting(collector));
    try (OfflineRewriter scanner = new OfflineRewriter(step)) {
      for (Path input : inputs) {
        scanner.scan(input);
      }
    } finally {
      progress.clear();
    }
    step.warnings().forEach(line -> Main.say(commandLine(), line));
    if (json) {
      // JSON is UTF-8 whatever the terminal's encoding is.
      ReportJson.write(report, System.out);
    } else {
      new ScanText(report, planning.profile != null, all, step.releaseAdvice())
          .lines()
          .forEach(line -> out().println(Main.printable(line)));
    }
    return 0;
  }
}
