package io.magicdiv.agent;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Starts the agent before the program's main method. */
public final class Agent {
  private static boolean started;

  private Agent() {}

  /** Installs the transformer. Any exception from here would abort the JVM with a crash report. */
  public static void premain(@Nullable String arguments, Instrumentation instrumentation) {
    try {
      AgentOptions options = AgentOptions.parse(arguments == null ? "" : arguments);
      if (started) {
        say("the agent was given twice; keeping the first");
        return;
      }
      started = true;
      Path record = options.record();
      ClassJob job = record == null ? new RewriteJob(options) : new RecordJob(record);
      instrumentation.addTransformer(new Transformer(options, job));
      if (record != null || options.report() != null || options.verbose()) {
        Runtime.getRuntime().addShutdownHook(new Thread(new Finisher(job), "magicdiv"));
      }
    } catch (IllegalArgumentException e) {
      say(String.valueOf(e.getMessage()));
      System.exit(2);
    } catch (IOException e) {
      say(String.valueOf(e.getMessage()));
      System.exit(1);
    }
  }

  static void say(String line) {
    System.err.println("magicdiv: " + line);
  }

  private record Finisher(ClassJob job) implements Runnable {
    @Override
    public void run() {
      try {
        job.finish();
      } catch (IOException e) {
        say(String.valueOf(e.getMessage()));
      }
    }
  }
}
