package io.magicdiv.formats;

import com.google.gson.JsonObject;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What a race measured.
 *
 * @param rate the site's executions, or the loop's trips, in each second that their thread ran as
 *     written
 * @param speedUps for each candidate, how many times as fast that thread went with it
 * @param winner the candidate that was kept, or else empty
 * @param recompilations how often the site or the loop has had its callers compiled again
 */
public record RaceFigures(
    double rate, Map<String, Double> speedUps, String winner, int recompilations) {
  public RaceFigures withRecompilations(int count) {
    return new RaceFigures(rate, speedUps, winner, count);
  }

  /** The agent calls this, so it formats numbers without loading a locale. */
  public String describe() {
    StringBuilder text = new StringBuilder(rounded(rate / 1e6, 1)).append(" million a second");
    for (Map.Entry<String, Double> candidate : speedUps.entrySet()) {
      text.append(", ")
          .append(candidate.getKey())
          .append(' ')
          .append(rounded(candidate.getValue(), 2))
          .append('x');
    }
    return text.append(", ")
        .append(recompilations)
        .append(recompilations == 1 ? " recompilation" : " recompilations")
        .toString();
  }

  private static String rounded(double value, int digits) {
    return BigDecimal.valueOf(value).setScale(digits, RoundingMode.HALF_UP).toPlainString();
  }

  /** Returns the figures as reports and comparisons hold them. */
  public JsonObject toJson() {
    JsonObject json = new JsonObject();
    json.addProperty("rate", Math.round(rate));
    JsonObject candidates = new JsonObject();
    speedUps.forEach(
        (name, speedUp) -> candidates.addProperty(name, Math.round(100 * speedUp) / 100.0));
    json.add("speedUps", candidates);
    json.addProperty("winner", winner.isEmpty() ? null : winner);
    json.addProperty("recompilations", recompilations);
    return json;
  }

  static RaceFigures fromJson(JsonObject json) {
    Map<String, Double> speedUps = new LinkedHashMap<>();
    json.getAsJsonObject("speedUps")
        .asMap()
        .forEach((name, value) -> speedUps.put(name, value.getAsDouble()));
    return new RaceFigures(
        json.get("rate").getAsDouble(),
        speedUps,
        json.get("winner").isJsonNull() ? "" : json.get("winner").getAsString(),
        json.get("recompilations").getAsInt());
  }
}
