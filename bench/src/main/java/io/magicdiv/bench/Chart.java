package io.magicdiv.bench;

import com.google.common.xml.XmlEscapers;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;

/** An SVG picture of horizontal bars: a group for each title, with a bar for each series. */
record Chart(
    String heading, List<String> titles, List<Series> series, DoubleFunction<String> format) {
  private static final int WIDTH = 760;
  private static final int LEFT = 190;
  private static final int LONGEST_BAR = WIDTH - LEFT - 60;
  private static final int BAR = 14;
  private static final int GAP = 7;
  private static final int TOP = 60;
  private static final List<String> COLOURS =
      List.of("#0072b2", "#e69f00", "#999999", "#56b4e9", "#d55e00");

  /** Returns the picture, with a line across it at the value {@code mark}. */
  String svg(double mark, String caption) {
    double scale =
        LONGEST_BAR
            / series.stream()
                .flatMap(row -> row.values().stream())
                .max(Double::compare)
                .orElseThrow();
    int group = BAR * series.size() + GAP;
    int bottom = TOP + group * titles.size();
    StringBuilder svg =
        new StringBuilder(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %s %s' font-family='sans-serif' fill='#222'>\n"
                .formatted(WIDTH, bottom + 30));
    svg.append(box(0, 0, WIDTH, bottom + 30, "white")).append(text(10, 22, "start", 16, heading));
    svg.append(box(LEFT + mark * scale, TOP - 5, 1, bottom - TOP + 5, "#bbbbbb"));
    double legend = 10;
    for (int row = 0; row < series.size(); row++) {
      svg.append(box(legend, 35, 11, 11, COLOURS.get(row)))
          .append(text(legend + 15, 45, "start", 12, series.get(row).name()));
      legend += 30 + 6.6 * series.get(row).name().length();
      for (int index = 0; index < titles.size(); index++) {
        double value = series.get(row).values().get(index);
        int top = TOP + group * index + BAR * row;
        svg.append(box(LEFT, top, value * scale, BAR - 1, COLOURS.get(row)))
            .append(
                text(
                    LEFT + Math.max(value, mark) * scale + 5,
                    top + BAR - 3,
                    "start",
                    11,
                    format.apply(value)));
      }
    }
    for (int index = 0; index < titles.size(); index++) {
      svg.append(
          text(
              LEFT - 8,
              TOP + group * index + (group - GAP) / 2.0 + 4,
              "end",
              12,
              titles.get(index)));
    }
    return svg + text(10, bottom + 18, "start", 11, caption) + "</svg>\n";
  }

  private static String box(double x, double y, double width, double height, String colour) {
    return String.format(
        Locale.ROOT,
        "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>\n",
        x,
        y,
        width,
        height,
        colour);
  }

  private static String text(double x, double y, String anchor, int size, String text) {
    return String.format(
        Locale.ROOT,
        "<text x='%.1f' y='%.1f' text-anchor='%s' font-size='%d'>%s</text>\n",
        x,
        y,
        anchor,
        size,
        XmlEscapers.xmlContentEscaper().escape(text));
  }
}
