package io.magicdiv.cli;

import io.magicdiv.core.profile.Profile;
import io.magicdiv.formats.ProfileFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "merge", description = "Adds up profiles from several runs.")
final class MergeCommand extends BaseCommand {
  @Parameters(paramLabel = "PROFILE", arity = "1..*", description = "The profiles to add up.")
  List<Path> inputs = List.of();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      required = true,
      description = "Where to write the sum.")
  Path output = Path.of("");

  @Override
  public Integer call() throws IOException {
    Profile sum = Profile.empty();
    for (Path input : inputs) {
      sum = sum.plus(ProfileFile.read(input));
    }
    ProfileFile.write(sum, output);
    out()
        .println(
            "Merged " + inputs.size() + " profiles; the sum has " + sum.sites().size() + " sites.");
    return 0;
  }
}
