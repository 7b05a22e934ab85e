package io.magicdiv.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.TimeZone;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of {@code magicdiv-cli.jar}. */
@Command(
    name = "magicdiv",
    description = "Makes integer division in Java class files faster.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    subcommands = {
      CompareCommand.class,
      RewriteCommand.class,
      ScanCommand.class,
      ExplainCommand.class,
      MergeCommand.class,
      SearchCommand.class
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // Archives hold local times. In a zone with summer time, some would not survive being read.
    TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
    try {
      System.exit(commandLine().execute(args));
    } catch (OutOfMemoryError e) {
      System.err.println("magicdiv: out of memory; give Java a larger heap with -Xmx");
      System.exit(1);
    }
  }

  static CommandLine commandLine() {
    CommandLine root = new CommandLine(new Main());
    // What follows the name of the user's command is that command's own.
    requireNonNull(root.getSubcommands().get("compare")).setStopAtPositional(true);
    return root.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(
            (misuse, args) -> {
              CommandLine command = misuse.getCommandLine();
              say(
                  command,
                  misuse.getMessage()
                      + "; see '"
                      + command.getCommandSpec().qualifiedName()
                      + " --help'");
              return 2;
            })
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              say(
                  command,
                  failure instanceof IOException
                      ? String.valueOf(failure.getMessage())
                      : "internal error: " + failure);
              return 1;
            });
  }

  static void say(CommandLine command, String line) {
    command.getErr().println("magicdiv: " + printable(line));
  }

  /** Names in class files may hold anything, and must not drive the terminal. */
  static String printable(String text) {
    return text.replaceAll("\\p{Cc}", "?");
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"magicdiv " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
