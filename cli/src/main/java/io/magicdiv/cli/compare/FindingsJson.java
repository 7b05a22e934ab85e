package io.magicdiv.cli.compare;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.magicdiv.formats.RaceFigures;
import io.magicdiv.formats.SpecialisedSite;
import java.util.List;
import java.util.OptionalDouble;

/** Findings as the JSON that docs/formats.md describes. */
public record FindingsJson(Findings findings) {
  private static final int VERSION = 1;

  public String text() {
    SpeedUp speedUp = findings.speedUp();
    JsonObject json = new JsonObject();
    json.addProperty("format", "magicdiv-comparison");
    json.addProperty("version", VERSION);
    json.addProperty("speedUp", speedUp.mean());
    json.addProperty("speedUpLow", speedUp.low());
    json.addProperty("speedUpHigh", speedUp.high());
    json.addProperty("confidence", SpeedUp.CONFIDENCE);
    json.addProperty("pairs", findings.pairs());
    json.add("plain", times(findings.plain));
    json.add("agent", times(findings.withAgent));
    json.addProperty(
        "sameOutput",
        findings.output() == Findings.Output.VARIES
            ? null
            : Boolean.valueOf(findings.output() == Findings.Output.SAME));
    json.addProperty("stdout", findings.compare(Run::out).id());
    json.addProperty("stderr", findings.compare(Run::err).id());
    json.addProperty("sameExitStatus", findings.failure().isEmpty());
    json.addProperty("jvms", findings.jvms);
    JsonArray sites = new JsonArray();
    JsonArray losers = new JsonArray();
    for (SpecialisedSite site : findings.sites) {
      JsonObject entry = new JsonObject();
      entry.addProperty("place", site.place());
      entry.addProperty("operation", site.operation());
      entry.addProperty("how", site.how());
      RaceFigures race = site.race();
      entry.add("race", race == null ? null : race.toJson());
      (site.isChanged() ? sites : losers).add(entry);
    }
    json.add("sites", sites);
    json.add("leftAsWritten", losers);
    json.addProperty("conclusion", findings.conclusion());
    return new GsonBuilder()
        .setPrettyPrinting()
        .serializeNulls()
        .disableHtmlEscaping()
        .create()
        .toJson(json);
  }

  private static JsonObject times(List<Run> runs) {
    OptionalDouble cpu = Findings.cpuSeconds(runs);
    JsonObject json = new JsonObject();
    json.addProperty("wallSeconds", Findings.wallSeconds(runs));
    json.addProperty("cpuSeconds", cpu.isPresent() ? Double.valueOf(cpu.getAsDouble()) : null);
    return json;
  }
}
