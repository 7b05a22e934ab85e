package io.magicdiv.agent;

import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts the agent before the program's main method. The rest of it is in a class loader of its
 * own: loading it lazily through the program's could deadlock, and would open to the program what
 * the JDK opens to the agent.
 */
public final class Agent {
  private static @Nullable String startedWith;

  private Agent() {}

  /**
   * Installs the transformer. Anything thrown from here would abort the JVM with a crash report.
   */
  @SuppressWarnings("unchecked")
  public static void premain(@Nullable String arguments, Instrumentation instrumentation) {
    String options = arguments == null ? "" : arguments;
    if (startedWith != null) {
      // Gradle passes JAVA_TOOL_OPTIONS on to the JVMs that it starts in two ways at once.
      if (!startedWith.equals(options)) {
        Console.say("the agent was given twice; keeping the first");
      }
      return;
    }
    startedWith = options;
    try {
      URL jar = Agent.class.getProtectionDomain().getCodeSource().getLocation();
      Class<?> launch =
          new URLClassLoader("magicdiv", new URL[] {jar}, null)
              .loadClass("io.magicdiv.agent.Launch");
      ((BiConsumer<String, Instrumentation>) launch.getConstructor().newInstance())
          .accept(options, instrumentation);
    } catch (Throwable e) {
      Console.failed("the program runs unchanged", e);
    }
  }
}
