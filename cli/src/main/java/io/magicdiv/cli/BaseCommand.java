package io.magicdiv.cli;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What all commands share: their streams, and a way to refuse their arguments. */
abstract class BaseCommand implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;

  final CommandLine commandLine() {
    return requireNonNull(spec).commandLine();
  }

  final PrintWriter out() {
    return commandLine().getOut();
  }

  final ParameterException misuse(String message) {
    return new ParameterException(commandLine(), message);
  }
}
