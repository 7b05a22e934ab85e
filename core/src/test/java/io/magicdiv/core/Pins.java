package io.magicdiv.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A file of cases with their expected descriptions. A line with a semicolon is a case, and the
 * indented lines below it describe it.
 */
public final class Pins {
  /** Describes a case, in which FOR has become a loop that counts i from 0 to n. */
  public interface Describer {
    List<String> describe(String source) throws Exception;
  }

  private Pins() {}

  /** On a difference, leaves the file as it would now be in {@code target}. */
  public static void check(String name, Describer describer) throws Exception {
    String expected = read(name);
    StringBuilder actual = new StringBuilder();
    for (String line : expected.lines().filter(text -> !text.startsWith("  ")).toList()) {
      actual.append(line).append('\n');
      if (line.contains(";")) {
        describer
            .describe(line.replace("FOR", "for (int i = 0; i < n; i++)"))
            .forEach(text -> actual.append("  ").append(text).append('\n'));
      }
    }
    if (!expected.contentEquals(actual)) {
      Files.writeString(Path.of("target", name), actual);
    }
    assertThat(actual.toString()).as("target/" + name).isEqualTo(expected);
  }

  private static String read(String name) throws IOException {
    try (InputStream in = Pins.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r", "");
    }
  }
}
