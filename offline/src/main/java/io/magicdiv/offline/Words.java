package io.magicdiv.offline;

import java.util.Locale;

/** Puts numbers into sentences. */
public final class Words {
  private Words() {}

  /** Returns "1 class" or "1,200 classes". */
  public static String count(long number, String noun) {
    return String.format(
        Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : noun.endsWith("s") ? "es" : "s");
  }
}
