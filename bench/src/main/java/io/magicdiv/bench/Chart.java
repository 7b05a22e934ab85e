package io.magicdiv.bench;

import com.google.common.xml.XmlEscapers;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** An SVG picture of panels, one under the other. A series has one colour in all of them. */
final class Chart {
  private static final int WIDTH = 900;
  private static final int LEFT = 50;
  private static final int PLOT_WIDTH = WIDTH - LEFT - 20;
  private static final int PLOT_HEIGHT = 130;
  private static final List<String> OWN_COLOURS =
      List.of("#56b4e9", "#0072b2", "#009e73", "#004d40");
  private static final List<String> PEER_COLOURS =
      List.of("#555555", "#cc79a7", "#e69f00", "#d55e00", "#bbbbbb");

  private final StringBuilder body = new StringBuilder();
  private final Map<String, String> colours = new HashMap<>();
  private int own;
  private int peers;
  private int top = 8;

  /** Adds a group of bars for each title, on a linear scale from zero. */
  void bars(
      String heading, List<String> titles, List<Series> rows, Function<Double, String> format) {
    int base = frame(heading, titles, rows);
    double max =
        rows.stream().flatMap(row -> row.values().stream()).max(Double::compare).orElse(1.0);
    double group = (double) PLOT_WIDTH / titles.size();
    double bar = Math.min(group * 0.88 / rows.size(), 36);
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < titles.size(); column++) {
        double value = rows.get(row).values().get(column);
        double x = LEFT + group * (column + 0.5) + bar * (row - rows.size() / 2.0);
        double height = value / max * (PLOT_HEIGHT - 14);
        add(
            "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>",
            x, base - height, bar - 2, height, colour(rows.get(row)));
        text(x + bar / 2 - 1, base - height - 3, "middle", 10, format.apply(value));
      }
    }
  }

  /** Adds a line for each series, on a logarithmic scale from 0.03 to 30. */
  void lines(String heading, List<String> titles, List<Series> rows) {
    int base = frame(heading, titles, rows);
    ToDoubleFunction<Double> level =
        value -> base - PLOT_HEIGHT * Math.log10(Math.max(value, 0.03) / 0.03) / 3;
    for (String tick : List.of("0.1", "1", "10")) {
      double y = level.applyAsDouble(Double.valueOf(tick));
      add("<path d='M%d %.1fh%d' stroke='#e4e4e4'/>", LEFT, y, PLOT_WIDTH);
      text(LEFT - 6, y + 4, "end", 11, tick);
    }
    for (Series row : rows) {
      StringJoiner points = new StringJoiner(" ");
      for (int column = 0; column < titles.size(); column++) {
        double x = LEFT + PLOT_WIDTH * (column + 0.5) / titles.size();
        points.add(
            String.format(
                Locale.ROOT, "%.1f,%.1f", x, level.applyAsDouble(row.values().get(column))));
      }
      add(
          "<polyline points='%s' fill='none' stroke='%s' stroke-width='2.5'/>",
          points, colour(row));
    }
  }

  String svg(String caption) {
    text(LEFT, top + 6, "start", 11, caption);
    return "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %s %s' font-family='sans-serif' fill='#222'>\n"
            .formatted(WIDTH, top + 16)
        + "<rect width='100%' height='100%' fill='white'/>\n"
        + body
        + "</svg>\n";
  }

  /** Draws a panel's heading, legend and axis, and returns the axis's height. */
  private int frame(String heading, List<String> titles, List<Series> rows) {
    text(LEFT, top + 14, "start", 14, heading);
    double x = LEFT;
    for (Series row : rows) {
      add("<rect x='%.1f' y='%d' width='10' height='10' fill='%s'/>", x, top + 24, colour(row));
      text(x + 14, top + 33, "start", 11, row.name());
      x += 22 + 5.8 * row.name().length();
    }
    int base = top + 42 + PLOT_HEIGHT;
    add("<path d='M%d %dh%d' stroke='#888'/>", LEFT, base, PLOT_WIDTH);
    for (int column = 0; column < titles.size(); column++) {
      text(
          LEFT + PLOT_WIDTH * (column + 0.5) / titles.size(),
          base + 15,
          "middle",
          11,
          titles.get(column));
    }
    top = base + 30;
    return base;
  }

  private String colour(Series series) {
    boolean isOwn = series.name().startsWith("magicdiv") || series.name().endsWith("profile");
    return colours.computeIfAbsent(
        series.name(),
        name ->
            isOwn
                ? OWN_COLOURS.get(own++ % OWN_COLOURS.size())
                : PEER_COLOURS.get(peers++ % PEER_COLOURS.size()));
  }

  private void text(double x, double y, String anchor, int size, String text) {
    add(
        "<text x='%.1f' y='%.1f' text-anchor='%s' font-size='%d'>%s</text>",
        x, y, anchor, size, XmlEscapers.xmlContentEscaper().escape(text));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private void add(String format, Object... values) {
    body.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
