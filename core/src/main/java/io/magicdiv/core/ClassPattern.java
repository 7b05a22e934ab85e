package io.magicdiv.core;

/**
 * A pattern of class names. {@code *} matches any text, dots included, and {@code ?} one character.
 * It may be spelt as a path, with slashes and {@code .class}. As in Ant, a part that is {@code **}
 * stands for any packages or none, and a slash at the end for all that is below.
 */
public final class ClassPattern {
  /** Stands for {@code **.} in a glob, where no other slash is left. */
  private static final char ANY_PACKAGES = '/';

  private final String text;
  private final String glob;

  ClassPattern(String text) {
    this.text = text;
    String path = text.replace('\\', '/');
    if (path.endsWith("/")) {
      path += "*";
    } else if (path.endsWith(".class")) {
      path = path.substring(0, path.length() - ".class".length());
    }
    String dotted = path.replace('/', '.');
    check(dotted);
    StringBuilder parts = new StringBuilder();
    for (int at = 0; at < dotted.length(); ) {
      boolean anyPackages =
          dotted.startsWith("**.", at) && (at == 0 || dotted.charAt(at - 1) == '.');
      parts.append(anyPackages ? ANY_PACKAGES : dotted.charAt(at));
      at += anyPackages ? 3 : 1;
    }
    glob = parts.toString();
  }

  private void check(String dotted) {
    for (int at = 0; at < dotted.length(); at++) {
      char c = dotted.charAt(at);
      if (c < 128 && !Character.isJavaIdentifierPart(c) && "*?.-".indexOf(c) < 0) {
        throw useless("'" + c + "' is not part of a name, and the only wildcards are * and ?");
      }
    }
    if (dotted.isEmpty() || dotted.startsWith(".") || dotted.contains("..")) {
      throw useless("a part of the name is empty");
    }
    if (dotted.endsWith(".")) {
      throw useless("it ends with a dot; add * for the classes of a package");
    }
    if (dotted.endsWith(".java")) {
      throw useless("it names a source file");
    }
  }

  private IllegalArgumentException useless(String cause) {
    return new IllegalArgumentException("the pattern '" + text + "' can match no class: " + cause);
  }

  /** Only the last star is ever retried, so unlike a regular expression this cannot blow up. */
  public boolean matches(String name) {
    int inGlob = 0;
    int inName = 0;
    int afterStar = -1;
    int starEnd = 0;
    while (inName < name.length()) {
      int wanted = inGlob < glob.length() ? glob.charAt(inGlob) : -1;
      if (wanted == '*' || wanted == ANY_PACKAGES) {
        afterStar = ++inGlob;
        starEnd = inName;
      } else if (afterStar == glob.length()) {
        return true;
      } else if (wanted == '?' || wanted == name.charAt(inName)) {
        inGlob++;
        inName++;
      } else if (afterStar < 0) {
        return false;
      } else {
        starEnd = 1 + (glob.charAt(afterStar - 1) == '*' ? starEnd : name.indexOf('.', starEnd));
        if (starEnd == 0) {
          return false;
        }
        inGlob = afterStar;
        inName = starEnd;
      }
    }
    while (inGlob < glob.length() && glob.charAt(inGlob) == '*') {
      inGlob++;
    }
    return inGlob == glob.length();
  }

  boolean spellsOut(String packageName) {
    return glob.contains(packageName);
  }

  /** Returns the pattern as the user spelt it. */
  public String text() {
    return text;
  }
}
