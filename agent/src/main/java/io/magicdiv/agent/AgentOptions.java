package io.magicdiv.agent;

import io.magicdiv.core.ClassFilter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The agent's options, which are given as {@code name=value,name=value}. */
public record AgentOptions(
    ClassFilter filter,
    boolean verbose,
    boolean check,
    boolean live,
    @Nullable Path report,
    @Nullable Path dump,
    @Nullable Path record,
    @Nullable Path profile,
    int intervalSeconds) {

  private static final List<String> NAMES =
      List.of(
          "includes",
          "excludes",
          "verbose",
          "report",
          "dump",
          "check",
          "record",
          "profile",
          "live",
          "interval");

  /**
   * Parses the text after the agent's path.
   *
   * @throws IllegalArgumentException with one line that names the bad option and the valid ones
   */
  public static AgentOptions parse(String text) {
    Map<String, String> given = new HashMap<>();
    String last = "";
    for (String option : text.split(",", -1)) {
      int equals = option.indexOf('=');
      String name = (equals < 0 ? option : option.substring(0, equals)).strip();
      if (option.isBlank()) {
        continue;
      }
      // What follows a comma in a list of patterns is another pattern, if it cannot be a misspelt
      // option.
      boolean isPattern =
          equals < 0 && (name.contains(".") || name.contains("/") || name.contains("*"));
      if (isPattern && last.endsWith("cludes")) {
        given.put(last, given.get(last) + ":" + name);
        continue;
      }
      last = name;
      if (!NAMES.contains(name)) {
        throw bad("unknown option '" + name + "'");
      }
      boolean isSwitch = name.equals("verbose") || name.equals("check") || name.equals("live");
      String value = equals >= 0 ? option.substring(equals + 1).strip() : isSwitch ? "true" : "";
      if (isSwitch && !value.equals("true") && !value.equals("false")) {
        throw bad("option '" + name + "' must be true or false, not '" + value + "'");
      }
      if (value.isEmpty() && !name.equals("excludes")) {
        throw bad("option '" + name + "' needs a value");
      }
      if (given.put(name, value) != null) {
        throw bad("option '" + name + "' is given twice");
      }
    }
    for (String name : List.of("profile", "check", "report")) {
      if (given.containsKey("record") && given.containsKey(name)) {
        throw bad("option 'record' rewrites nothing, so it cannot go with '" + name + "'");
      }
    }
    return new AgentOptions(
        filter(given),
        "true".equals(given.get("verbose")),
        "true".equals(given.get("check")),
        !"false".equals(given.get("live")),
        path(given, "report"),
        path(given, "dump"),
        path(given, "record"),
        path(given, "profile"),
        interval(given));
  }

  private static ClassFilter filter(Map<String, String> given) {
    try {
      return new ClassFilter(
          given.getOrDefault("includes", "*"), given.getOrDefault("excludes", ""));
    } catch (IllegalArgumentException e) {
      throw bad(String.valueOf(e.getMessage()));
    }
  }

  private static @Nullable Path path(Map<String, String> given, String name) {
    String value = given.get(name);
    try {
      return value == null
          ? null
          : Path.of(
              value.contains("%p") && !name.equals("profile")
                  ? value.replace("%p", Long.toString(ProcessHandle.current().pid()))
                  : value);
    } catch (InvalidPathException e) {
      throw bad("option '" + name + "' is not a path: " + e.getReason());
    }
  }

  private static int interval(Map<String, String> given) {
    String value = given.get("interval");
    if (value == null) {
      return 0;
    }
    if (!value.matches("[1-9][0-9]{0,8}")) {
      throw bad("option 'interval' must be a number of seconds from 1 on, not '" + value + "'");
    }
    if (!given.containsKey("report") && !given.containsKey("record")) {
      throw bad("option 'interval' needs 'report' or 'record'");
    }
    return Integer.parseInt(value);
  }

  private static IllegalArgumentException bad(String problem) {
    String line = problem.replace('\n', ' ').replace('\r', ' ');
    return new IllegalArgumentException(line + "; valid options are " + String.join(", ", NAMES));
  }
}
