package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import io.magicdiv.core.Rewriter;
import io.magicdiv.core.Settings;
import io.magicdiv.core.SiteReport;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import io.magicdiv.formats.ProfileFile;
import io.magicdiv.formats.ProfileJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What release 0.1.0 wrote must go on working. */
class EarlierReleaseIT {
  private static final Path STORED = Path.of("src/test/resources/release-0.1.0");
  private static final Path PROFILE = STORED.resolve("profile.json");

  @TempDir Path directory;

  private Path compile() {
    Path classes = directory.resolve("classes");
    Jvm.inProcess("javac", "--release", 17, "-d", classes, STORED.resolve("Stored.java"));
    return classes;
  }

  @Test
  void aProfileOpensWholeAndStillMatchesItsMethods() throws IOException {
    Profile profile = ProfileFile.read(PROFILE);
    assertThat(JsonParser.parseString(ProfileJson.format(profile)))
        .isEqualTo(JsonParser.parseString(Files.readString(PROFILE)));
    List<SiteReport> sites =
        assertDoesNotThrow(
            () ->
                new Rewriter(new Settings(Target.hotSpot(17, Architecture.X86_64), profile, false))
                    .rewrite(Files.readAllBytes(compile().resolve("Stored.class")))
                    .sites());
    assertThat(sites).map(SiteReport::profile).containsAll(profile.sites());
    assertThat(sites.get(0).plan().describe()).contains("recorded divisors [48]");
  }

  @Test
  void aRewrittenClassRunsAndIsNotRewrittenAgain() throws IOException {
    String expected = Jvm.java("-cp", compile(), "Stored").quietOutput();
    Path classes = Files.createDirectory(directory.resolve("old"));
    Files.copy(STORED.resolve("Stored.rewritten"), classes.resolve("Stored.class"));
    assertThat(
            Jvm.java(Jvm.agent("dump=" + directory.resolve("dump")), "-cp", classes, "Stored")
                .quietOutput())
        .isEqualTo(expected);
    assertThat(Jvm.files(directory.resolve("dump"))).isEmpty();
    assertThat(Jvm.cli("scan", classes).quietOutput()).contains("already-rewritten", "0 of ");
  }

  @Test
  void aReportHasEveryMemberThatItHadThen() throws IOException {
    JsonElement now =
        JsonParser.parseString(
            Jvm.cli("scan", compile(), "--json", "--profile", PROFILE).quietOutput());
    JsonElement then = JsonParser.parseString(Files.readString(STORED.resolve("report.json")));
    assertThat(members("", then))
        .contains(".sites.plan.facts", ".sites.advice", ".sites.profile.divisors.count")
        .isSubsetOf(members("", now));
    assertThat(now.getAsJsonObject().get("version"))
        .isEqualTo(then.getAsJsonObject().get("version"));
  }

  private static List<String> members(String path, JsonElement json) {
    List<String> members = new ArrayList<>(List.of(path));
    if (json.isJsonObject()) {
      json.getAsJsonObject()
          .asMap()
          .forEach((name, value) -> members.addAll(members(path + "." + name, value)));
    } else if (json.isJsonArray()) {
      json.getAsJsonArray().forEach(element -> members.addAll(members(path, element)));
    }
    return members;
  }
}
