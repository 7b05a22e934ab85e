package io.magicdiv.core;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Selects classes by dotted name, with two lists of {@link ClassPattern}s. Exclusion wins. */
public final class ClassFilter {
  public static final ClassFilter ALL = new ClassFilter("*", "");

  private final List<ClassPattern> includes;
  private final List<ClassPattern> excludes;

  /**
   * Reads patterns that are separated by colons, commas or white space.
   *
   * @throws IllegalArgumentException with one line, if a pattern or all of {@code includes} can
   *     match no class
   */
  public ClassFilter(String includes, String excludes) {
    this.includes = parse(includes);
    this.excludes = parse(excludes);
    if (this.includes.isEmpty()) {
      throw new IllegalArgumentException("includes has no pattern, so it can match no class");
    }
  }

  public boolean accepts(String className) {
    return matchesAny(includes, className) && !matchesAny(excludes, className);
  }

  /**
   * Returns whether the class is in a cryptography library whose package no inclusion spells out.
   */
  public boolean sparesAsCryptography(String className) {
    String library = Cryptography.packageOf(className);
    for (int i = 0; library != null && i < includes.size(); i++) {
      if (includes.get(i).matches(className) && includes.get(i).spellsOut(library)) {
        return false;
      }
    }
    return library != null;
  }

  public List<ClassPattern> includes() {
    return includes;
  }

  public List<ClassPattern> excludes() {
    return excludes;
  }

  /** Returns patterns as one text, without commas or white space. */
  public static String text(List<ClassPattern> patterns) {
    StringJoiner text = new StringJoiner(":");
    for (ClassPattern pattern : patterns) {
      text.add(pattern.text());
    }
    return text.toString();
  }

  private static List<ClassPattern> parse(String list) {
    List<ClassPattern> patterns = new ArrayList<>();
    int start = 0;
    for (int at = 0; at <= list.length(); at++) {
      char c = at < list.length() ? list.charAt(at) : ':';
      if (c == ':' || c == ',' || Character.isWhitespace(c)) {
        if (at > start) {
          patterns.add(new ClassPattern(list.substring(start, at)));
        }
        start = at + 1;
      }
    }
    return List.copyOf(patterns);
  }

  private static boolean matchesAny(List<ClassPattern> patterns, String name) {
    for (int i = 0; i < patterns.size(); i++) {
      if (patterns.get(i).matches(name)) {
        return true;
      }
    }
    return false;
  }
}
