package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class CompareIT {
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  private Scenario scenario;

  @BeforeEach
  void createScenario(@TempDir Path directory) {
    scenario = new Scenario(directory);
  }

  private Jvm.Result compare(String body, Object... arguments) throws IOException {
    return Jvm.cli(
        "compare",
        "--json",
        "--runs=3",
        "--",
        JAVA,
        "-cp",
        scenario.compile(body),
        "app.Main",
        List.of(arguments));
  }

  private static JsonObject json(Jvm.Result result) {
    return JsonParser.parseString(result.out()).getAsJsonObject();
  }

  @Test
  void passesArgumentsAsTypedAndNamesTheSpecialisedSites() throws IOException {
    Jvm.Result result =
        compare(
            """
        if (!String.join("|", args).equals("a b|$HOME|*|--runs|\\"q\\"|")) throw new Error();
        Work work = new Work(); int[] values = new int[1_000];
        boolean reports = String.valueOf(System.getenv("JAVA_TOOL_OPTIONS")).length() > 4;
        for (long end = System.nanoTime() + (reports ? 2_500_000_000L : 0); System.nanoTime() < end; ) work.sum(values);
        for (int block = 0; block < 2_000; block++) System.out.write(new byte[50_000]);
        """,
            "a b",
            "$HOME",
            "*",
            "--runs",
            "\"q\"",
            "");
    JsonObject json = json(result);
    assertThat(result.status()).isZero();
    assertThat(result.err()).contains("pair 3 of up to 3");
    assertThat(json.get("sameOutput").getAsBoolean()).isTrue();
    assertThat(json.get("speedUp").getAsDouble())
        .isBetween(json.get("speedUpLow").getAsDouble(), json.get("speedUpHigh").getAsDouble())
        .isCloseTo(
            json.getAsJsonObject("plain").get("wallSeconds").getAsDouble()
                / json.getAsJsonObject("agent").get("wallSeconds").getAsDouble(),
            within(1e-9));
    assertThat(json.get("sites").toString() + json.get("leftAsWritten"))
        .contains("app.Work.sum:6", "\"rate\"", "\"scalar kernel\":", "\"recompilations\"");
  }

  @Test
  void outputThatVariesAnywayIsNotBlamedOnTheAgent() throws IOException {
    Jvm.Result result = compare("System.out.println(System.nanoTime());");
    assertThat(result.status()).isZero();
    assertThat(json(result).get("sameOutput")).isEqualTo(JsonNull.INSTANCE);
    assertThat(json(result).get("stdout").getAsString()).isEqualTo("varies");
  }

  @Test
  void outputThatOnlyTheAgentChangesIsAFailure() throws IOException {
    Jvm.Result result =
        compare(
            "System.out.println(ClassLoader.getSystemResource(\"io/magicdiv/agent/Agent.class\") == null);");
    assertThat(result.status()).isOne();
    assertThat(json(result).get("sameOutput").getAsBoolean()).isFalse();
  }

  @Test
  void aCommandThatFailsCannotStartOrNeverEndsGetsOneLine() throws IOException {
    Map<String, Jvm.Result> results =
        Map.of(
            "fails without the agent, with exit status 1: Exception in thread \"main\" java.lang.Error: why",
                compare("throw new Error(\"why\");"),
            "cannot start 'no-such-program'", Jvm.cli("compare", "no-such-program", "--flag"),
            "did not end within 1 s",
                Jvm.cli(
                    "compare",
                    "--timeout=1",
                    "--",
                    JAVA,
                    "-cp",
                    scenario.compile("Thread.sleep(60_000);"),
                    "app.Main"));
    results.forEach(
        (cause, result) -> {
          assertThat(result.status()).isOne();
          assertThat(result.err() + result.out()).contains(cause).hasLineCount(1);
        });
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void reachesAJvmBehindAScriptAndStopsItWhenInterrupted() throws Exception {
    Path started = scenario.file("started");
    Path classes =
        scenario.compile(
            "if (ClassLoader.getSystemResource(\"io/magicdiv/agent/Agent.class\") != null) { new java.io.File(args[0]).createNewFile(); Thread.sleep(60_000); }");
    Path script = Files.writeString(scenario.file("launch"), "\"$@\"\necho done\n");
    Path temporary = Files.createDirectory(scenario.file("with space"));
    Process compare =
        Jvm.start(
            "java",
            "-Djava.io.tmpdir=" + temporary,
            "-jar",
            Jvm.CLI,
            "compare",
            "--",
            "sh",
            script,
            JAVA,
            "-cp",
            classes,
            "app.Main",
            started);
    for (int wait = 0; wait < 300 && !Files.exists(started); wait++) {
      Thread.sleep(100);
    }
    List<ProcessHandle> children = compare.descendants().toList();
    compare.destroy();
    compare.waitFor();
    // One that has ended, but that nobody has waited for yet, has no command.
    assertThat(children).hasSize(2).noneMatch(child -> child.info().command().isPresent());
    assertThat(temporary).isEmptyDirectory();
  }
}
