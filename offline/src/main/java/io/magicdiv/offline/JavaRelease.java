package io.magicdiv.offline;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the number of a Java release. */
public final class JavaRelease {
  private static final Pattern SPELLING = Pattern.compile("(?:1\\.(?=[1-9]$))?([1-9][0-9]?)");

  private JavaRelease() {}

  /**
   * Returns 8 for "8" or "1.8", and 17 for "17".
   *
   * @throws IllegalArgumentException with one line, if the text names no release
   */
  public static int parse(String text) {
    Matcher matcher = SPELLING.matcher(text);
    if (!matcher.matches()) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a Java release, such as 1.8, 8 or 17");
    }
    return Integer.parseInt(matcher.group(1));
  }
}
