package io.magicdiv.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.magicdiv.core.SiteReport;
import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.core.strategy.Form;
import io.magicdiv.core.strategy.Gain;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.strategy.Reason;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportJsonTest {
  private static final String AWKWARD = "a\"</script>\n\\é";

  private static SiteReport site(String name, PlanSummary plan, SiteProfile profile) {
    return new SiteReport(
        key(name),
        plan == null ? 0 : 7,
        "int /",
        "argument",
        plan,
        plan == null ? Reason.NOT_IN_LOOP : null,
        profile,
        false,
        new SiteReport.Hooks(name.equals("B") ? 5 : SiteReport.NONE, SiteReport.NONE, ""));
  }

  private static SiteKey key(String name) {
    return new SiteKey(name, "m", "()V", 0, "00000000");
  }

  @Test
  void listsTheHottestThenTheGreatestGainFirstAndKeepsNamesAsText() throws IOException {
    SiteProfile hot =
        new SiteProfile(key("Hot"), 9, List.of(new DivisorCount(3, 9)), 0, 4, false, List.of());
    Report report = new Report(new Profile(List.of(hot), List.of()), 2);
    SiteReport scalar =
        site("B", new PlanSummary(Form.HOISTED, "wide", Gain.SCALAR, List.of()), null);
    SiteReport vector =
        site(
            "C",
            new PlanSummary(Form.HOISTED, "lanes", Gain.VECTOR, List.of("loop counter")),
            null);
    List.of(
            site(AWKWARD, null, null),
            scalar,
            vector,
            scalar,
            site("Hot", null, hot),
            site("Surplus", null, null))
        .forEach(report::add);
    report.setState(scalar, false, LiveState.specialised(List.of(7L, 9L)));
    report.addUntouched("x.jar", "signed");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ReportJson.write(report, out);

    JsonObject json = JsonParser.parseString(out.toString(UTF_8)).getAsJsonObject();
    List<JsonElement> sites = json.getAsJsonArray("sites").asList();
    assertThat(json.get("version").getAsInt()).isEqualTo(1);
    assertThat(sites)
        .map(site -> site.getAsJsonObject().get("class").getAsString())
        .containsExactly("Hot", "C", "B", AWKWARD);
    assertThat(sites.get(0).toString())
        .contains("\"line\":null", "\"reason\":\"not-in-loop\"", "\"executions\":9,\"share\":1.0");
    assertThat(sites.get(1))
        .isEqualTo(
            JsonParser.parseString(
                """
        {"class": "C", "method": "m", "descriptor": "()V", "index": 0, "line": 7, "operation": "int /", "divisor": "argument",
         "plan": {"form": "hoisted", "sequence": "lanes", "gain": "vector", "facts": ["loop counter"]}}
        """));
    assertThat(sites.get(2).toString())
        .contains("\"live\":{\"state\":\"specialised\",\"divisors\":[7,9]}");
    assertThat(json.get("dropped").getAsInt()).isEqualTo(1);
    assertThat(json.get("untouched")).hasToString("[{\"name\":\"x.jar\",\"cause\":\"signed\"}]");
  }
}
