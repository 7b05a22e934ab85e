package io.magicdiv.agent;

import io.magicdiv.core.scan.ClassScan;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** Starts the agent before the program's main method. */
public final class Agent {
  private static @Nullable String startedWith;

  private Agent() {}

  /**
   * Installs the transformer. Anything thrown from here would abort the JVM with a crash report.
   */
  public static void premain(@Nullable String arguments, Instrumentation instrumentation) {
    try {
      int status = tryToStart(arguments == null ? "" : arguments, instrumentation);
      if (status != 0) {
        System.exit(status);
      }
    } catch (Throwable e) {
      Console.failed("the program runs unchanged", e);
    }
  }

  /** Returns the exit status for a mistake of the user's, or 0. */
  private static int tryToStart(String arguments, Instrumentation instrumentation)
      throws Exception {
    AgentOptions options;
    try {
      options = AgentOptions.parse(arguments);
    } catch (IllegalArgumentException e) {
      Console.say(String.valueOf(e.getMessage()));
      return 2;
    }
    if (startedWith != null) {
      // Gradle passes JAVA_TOOL_OPTIONS on to the JVMs that it starts in two ways at once.
      if (!startedWith.equals(arguments)) {
        Console.say("the agent was given twice; keeping the first");
      }
      return 0;
    }
    startedWith = arguments;
    // Nothing can be left half done by a refusal if this one comes first.
    ClassLoader platform = ClassLoader.getPlatformClassLoader();
    // The scan runs before the stack is probed, so its classes are initialised now.
    ClassScan.of(HookDefiner.define(instrumentation));
    try {
      ClassJob job = ClassJob.of(options);
      if (options.record() != null || options.report() != null || options.verbose()) {
        new Saver(job).start(options.intervalSeconds());
      }
      instrumentation.addTransformer(new Transformer(options, job, platform));
    } catch (IOException e) {
      Console.say(String.valueOf(e.getMessage()));
      return 1;
    }
    return 0;
  }
}
