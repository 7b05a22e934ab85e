package io.magicdiv.formats;

import com.google.gson.JsonArray;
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
import org.jspecify.annotations.Nullable;

/**
 * A division that was raced, or that may have run as something other than its own instruction.
 *
 * @param how in words
 * @param isChanged false if it was raced, and then left as written
 */
public record SpecialisedSite(
    String place, String operation, String how, boolean isChanged, @Nullable RaceFigures race) {
  /** Returns those in a report that the agent of this release has written, in its order. */
  public static List<SpecialisedSite> inReport(Path file) throws IOException {
    List<SpecialisedSite> found = new ArrayList<>();
    for (JsonElement element :
        JsonParser.parseString(Files.readString(file)).getAsJsonObject().getAsJsonArray("sites")) {
      SpecialisedSite site =
          element.getAsJsonObject().has("plan") ? of(element.getAsJsonObject()) : null;
      if (site != null) {
        found.add(site);
      }
    }
    return found;
  }

  /** Returns its executions in a second, or 0 if it was not raced. */
  public double rate() {
    return race == null ? 0 : race.rate();
  }

  private static @Nullable SpecialisedSite of(JsonObject site) {
    JsonObject plan = site.getAsJsonObject("plan");
    String form = plan.get("form").getAsString();
    LiveState kernel = state(site.get("kernel"));
    LiveState live = state(site.get("live"));
    String how =
        form.equals(Form.LIVE.id()) || form.equals(Form.KERNEL.id())
            ? ""
            : "rewritten as its class loaded";
    LiveState raced = live.race() == null ? kernel : live;
    if (kernel.name().equals(LiveState.BUILT.name())) {
      how =
          plan.get("gain").getAsString().equals(Gain.VECTOR.id())
              ? "vector kernel"
              : "scalar kernel";
      raced = kernel;
    } else if (live.name().equals(LiveState.specialised(List.of()).name())) {
      how = LiveState.specialised(live.divisors()).describe();
    }
    String line = site.get("line").isJsonNull() ? "" : ":" + site.get("line");
    return how.isEmpty() && raced.race() == null
        ? null
        : new SpecialisedSite(
            site.get("class").getAsString() + "." + site.get("method").getAsString() + line,
            site.get("operation").getAsString(),
            how.isEmpty() ? "as written, as " + raced.cause() : how,
            !how.isEmpty(),
            raced.race());
  }

  private static LiveState state(@Nullable JsonElement element) {
    if (!(element instanceof JsonObject json)) {
      return LiveState.COLD;
    }
    return new LiveState(
        json.get("state").getAsString(),
        json.get("divisors") instanceof JsonArray divisors
            ? divisors.asList().stream().map(JsonElement::getAsLong).toList()
            : List.of(),
        json.has("cause") ? json.get("cause").getAsString() : "",
        json.get("race") instanceof JsonObject race ? RaceFigures.fromJson(race) : null);
  }
}
