package io.magicdiv.cli;

import io.magicdiv.core.ClassFilter;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options that choose classes. */
final class FilterOptions {
  @Option(
      names = "--includes",
      paramLabel = "PATTERNS",
      description = "Classes to rewrite, such as 'com.acme.*:org.x.Y'. Default: all.")
  String includes = "*";

  @Option(
      names = "--excludes",
      paramLabel = "PATTERNS",
      description = "Classes to leave alone. Exclusion wins.")
  String excludes = "";

  ClassFilter filter(CommandLine command) {
    try {
      return new ClassFilter(includes, excludes);
    } catch (IllegalArgumentException e) {
      throw new CommandLine.ParameterException(command, e.getMessage());
    }
  }
}
