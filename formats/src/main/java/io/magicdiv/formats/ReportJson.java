package io.magicdiv.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import io.magicdiv.core.SiteReport;
import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.strategy.Reason;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Writes the report that the agent and {@code scan --json} share. */
public final class ReportJson {
  private static final int VERSION = 1;

  private ReportJson() {}

  public static void write(Report report, Path file) throws FileProblem {
    AtomicFile.write(
        file,
        target -> {
          try (OutputStream out = Files.newOutputStream(target)) {
            write(report, out);
          }
        });
  }

  /** Writes UTF-8, and leaves the stream open. */
  public static void write(Report report, OutputStream out) throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    JsonWriter json = new JsonWriter(text);
    json.setIndent("  ");
    json.beginObject();
    json.name("format").value("magicdiv-report");
    json.name("version").value(VERSION);
    json.name("staleSites").value(report.staleSites());
    json.name("dropped").value(report.dropped());
    json.name("sites").beginArray();
    for (SiteReport site : report.sites()) {
      site(json, report, site);
    }
    json.endArray();
    json.name("untouched").beginArray();
    for (Map.Entry<String, String> entry : report.untouched().entrySet()) {
      json.beginObject().name("name").value(entry.getKey());
      json.name("cause").value(entry.getValue()).endObject();
    }
    json.endArray().endObject();
    text.append('\n').flush();
  }

  private static void site(JsonWriter json, Report report, SiteReport site) throws IOException {
    json.beginObject();
    json.name("class").value(site.key().className());
    json.name("method").value(site.key().methodName());
    json.name("descriptor").value(site.key().descriptor());
    json.name("index").value(site.key().index());
    json.name("line").value(site.line() > 0 ? Integer.valueOf(site.line()) : null);
    json.name("operation").value(site.operation());
    json.name("divisor").value(site.divisor());
    PlanSummary plan = site.plan();
    if (plan != null) {
      json.name("plan").beginObject();
      json.name("form").value(plan.form().id());
      json.name("sequence").value(plan.sequence());
      json.name("gain").value(plan.gain().id());
      json.name("facts").beginArray();
      for (String fact : plan.facts()) {
        json.value(fact);
      }
      json.endArray().endObject();
    }
    Reason reason = site.reason();
    if (reason != null) {
      json.name("reason").value(reason.id());
      json.name("advice").value(reason.advice());
    }
    LiveState live = report.liveState(site);
    if (live != null) {
      live(json.name("live"), live);
    }
    LiveState kernel = report.kernelState(site);
    if (kernel != null) {
      live(json.name("kernel"), kernel);
    }
    SiteProfile profile = site.profile();
    if (profile != null) {
      json.name("profile").beginObject();
      json.name("executions").value(profile.executions());
      json.name("share").value(report.share(site));
      json.name("divisors").beginArray();
      for (DivisorCount entry : profile.divisors()) {
        json.beginObject().name("divisor").value(entry.divisor());
        json.name("count").value(entry.count()).endObject();
      }
      json.endArray().endObject();
    }
    json.endObject();
  }

  private static void live(JsonWriter json, LiveState live) throws IOException {
    json.beginObject().name("state").value(live.name());
    if (!live.divisors().isEmpty()) {
      json.name("divisors").beginArray();
      for (long divisor : live.divisors()) {
        json.value(divisor);
      }
      json.endArray();
    }
    if (!live.cause().isEmpty()) {
      json.name("cause").value(live.cause());
    }
    RaceFigures race = live.race();
    if (race != null) {
      json.name("race").jsonValue(race.toJson().toString());
    }
    json.endObject();
  }
}
