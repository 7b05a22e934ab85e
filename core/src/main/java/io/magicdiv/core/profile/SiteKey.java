package io.magicdiv.core.profile;

/**
 * Names a division in one version of a method.
 *
 * @param className the binary name, with dots
 * @param index the division's position among those in the method
 * @param code the method's fingerprint
 */
public record SiteKey(
    String className, String methodName, String descriptor, int index, String code) {
  /** Returns text that is equal for equal keys, and that sorts a method's sites together. */
  public String id() {
    return methodId() + code + "\0" + (char) index;
  }

  String methodId() {
    return className + "\0" + methodName + "\0" + descriptor + "\0";
  }

  /**
   * Returns the key as one string. No name can hold the separator, and the descriptor comes last.
   */
  public String toText() {
    return className + ";" + methodName + ";" + index + ";" + code + ";" + descriptor;
  }

  /** Returns whether {@link #fromText} can read it. */
  public static boolean isText(String text) {
    String[] parts = text.split(";", 5);
    boolean readable = parts.length == 5 && !parts[2].isEmpty() && parts[2].length() <= 5;
    for (int at = 0; readable && at < parts[2].length(); at++) {
      readable = parts[2].charAt(at) >= '0' && parts[2].charAt(at) <= '9';
    }
    return readable;
  }

  public static SiteKey fromText(String text) {
    String[] parts = text.split(";", 5);
    return new SiteKey(parts[0], parts[1], parts[4], Integer.parseInt(parts[2]), parts[3]);
  }
}
