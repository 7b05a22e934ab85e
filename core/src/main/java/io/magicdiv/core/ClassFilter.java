package io.magicdiv.core;

/**
 * Selects classes by dotted name. Patterns are separated by {@code :}; {@code *} matches any text,
 * dots included, and {@code ?} one character. Exclusion wins.
 */
public final class ClassFilter {
  public static final ClassFilter ALL = new ClassFilter("*", "");

  private final String[] includes;
  private final String[] excludes;

  public ClassFilter(String includes, String excludes) {
    this.includes = includes.replace('/', '.').split(":", -1);
    this.excludes = excludes.replace('/', '.').split(":", -1);
  }

  public boolean accepts(String className) {
    return matchesAny(includes, className) && !matchesAny(excludes, className);
  }

  private static boolean matchesAny(String[] patterns, String name) {
    for (String pattern : patterns) {
      if (matches(pattern, name)) {
        return true;
      }
    }
    return false;
  }

  /** Only the last star is ever retried, so unlike a regular expression this cannot blow up. */
  private static boolean matches(String pattern, String name) {
    int inPattern = 0;
    int inName = 0;
    int afterStar = -1;
    int starEnd = 0;
    while (inName < name.length()) {
      int wanted = inPattern < pattern.length() ? pattern.charAt(inPattern) : -1;
      if (wanted == '*') {
        afterStar = ++inPattern;
        starEnd = inName;
      } else if (afterStar == pattern.length()) {
        return true;
      } else if (wanted == '?' || wanted == name.charAt(inName)) {
        inPattern++;
        inName++;
      } else if (afterStar >= 0) {
        inPattern = afterStar;
        inName = ++starEnd;
      } else {
        return false;
      }
    }
    while (inPattern < pattern.length() && pattern.charAt(inPattern) == '*') {
      inPattern++;
    }
    return inPattern == pattern.length();
  }
}
