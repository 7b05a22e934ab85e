package io.magicdiv.agent;

import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.function.BiConsumer;

/** Sets the agent up, in its own class loader. */
public final class Launch implements BiConsumer<String, Instrumentation> {
  @Override
  public void accept(String arguments, Instrumentation instrumentation) {
    AgentOptions options;
    try {
      options = AgentOptions.parse(arguments);
    } catch (IllegalArgumentException e) {
      Console.say(String.valueOf(e.getMessage()));
      System.exit(2);
      return;
    }
    try {
      start(options, instrumentation);
    } catch (IOException e) {
      Console.say(String.valueOf(e.getMessage()));
      System.exit(1);
    } catch (ReflectiveOperationException | URISyntaxException | MalformedClassException e) {
      Console.failed("the program runs unchanged", e);
    }
  }

  private static void start(AgentOptions options, Instrumentation instrumentation)
      throws IOException,
          ReflectiveOperationException,
          URISyntaxException,
          MalformedClassException {
    ClassLoader platform = ClassLoader.getPlatformClassLoader();
    Path record = options.record();
    // The scan runs before the stack is probed, so its classes are initialised now.
    ClassScan.of(BootClasses.define(instrumentation, record != null));
    ClassJob job =
        record == null
            ? new RewriteJob(options, instrumentation)
            : new RecordJob(record, options.filter());
    if (record != null || options.report() != null || options.verbose()) {
      new Saver(job).start(options.intervalSeconds());
    }
    instrumentation.addTransformer(new Transformer(options, job, platform));
  }
}
