package io.magicdiv.agent;

import java.util.List;

/** The options that the JVM was started with, the last of each name counting. */
record JvmOptions(List<String> arguments) {
  /**
   * Returns the value of {@code -XX:name=value}; "true" or "false" for a switch; or else the
   * default.
   */
  String flag(String name, String byDefault) {
    String value = byDefault;
    for (String argument : arguments) {
      // The options of a flags file come without the prefix.
      String option = argument.startsWith("-XX:") ? argument.substring("-XX:".length()) : argument;
      if (option.startsWith(name + "=")) {
        value = option.substring(name.length() + 1);
      } else if (option.equals("+" + name) || option.equals("-" + name)) {
        value = Boolean.toString(option.startsWith("+"));
      }
    }
    return value;
  }

  boolean hasDebugger() {
    boolean any = false;
    for (String argument : arguments) {
      any |= isNativeAgent(argument) && argument.split("=", 2)[0].contains("jdwp");
    }
    return any;
  }

  boolean hasNativeAgent() {
    boolean any = false;
    for (String argument : arguments) {
      any |= isNativeAgent(argument);
    }
    return any;
  }

  private static boolean isNativeAgent(String argument) {
    return argument.startsWith("-agentlib:")
        || argument.startsWith("-agentpath:")
        || argument.startsWith("-Xrun");
  }
}
