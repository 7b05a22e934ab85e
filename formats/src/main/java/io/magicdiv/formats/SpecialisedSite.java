package io.magicdiv.formats;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.magicdiv.core.strategy.Form;
import io.magicdiv.core.strategy.Gain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A division that ran, or may have run, as something other than its own instruction.
 *
 * @param how in words
 */
public record SpecialisedSite(String place, String operation, String how) {
  /** Returns those in a report that the agent of this release has written. */
  public static List<SpecialisedSite> inReport(Path file) throws IOException {
    List<SpecialisedSite> found = new ArrayList<>();
    for (JsonElement element :
        JsonParser.parseString(Files.readString(file)).getAsJsonObject().getAsJsonArray("sites")) {
      JsonObject site = element.getAsJsonObject();
      String how = site.has("plan") ? how(site) : "";
      if (!how.isEmpty()) {
        String line = site.get("line").isJsonNull() ? "" : ":" + site.get("line");
        found.add(
            new SpecialisedSite(
                site.get("class").getAsString() + "." + site.get("method").getAsString() + line,
                site.get("operation").getAsString(),
                how));
      }
    }
    return found;
  }

  private static String how(JsonObject site) {
    JsonObject plan = site.getAsJsonObject("plan");
    String form = plan.get("form").getAsString();
    if (site.get("kernel") instanceof JsonObject kernel
        && kernel.get("state").getAsString().equals(LiveState.BUILT.name())) {
      return plan.get("gain").getAsString().equals(Gain.VECTOR.id())
          ? "vector kernel"
          : "scalar kernel";
    } else if (site.get("live") instanceof JsonObject live && live.has("divisors")) {
      return LiveState.specialised(
              live.getAsJsonArray("divisors").asList().stream()
                  .map(JsonElement::getAsLong)
                  .toList())
          .describe();
    }
    return form.equals(Form.LIVE.id()) || form.equals(Form.KERNEL.id())
        ? ""
        : "rewritten as its class loaded";
  }
}
