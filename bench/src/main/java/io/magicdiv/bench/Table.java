package io.magicdiv.bench;

import java.util.List;
import java.util.Locale;

/** A Markdown table. */
final class Table {
  private final StringBuilder text = new StringBuilder();

  Table(List<String> headings) {
    row(headings);
    text.append("|---").append("|--:".repeat(headings.size() - 1)).append("|\n");
  }

  static String nanos(double value) {
    return String.format(Locale.ROOT, value < 10 ? "%.2f" : "%.1f", value);
  }

  static String ratio(double value) {
    return nanos(value) + "x";
  }

  void row(List<String> cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
