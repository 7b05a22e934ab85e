package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentIT {
  private Scenario scenario;

  @BeforeEach
  void createScenario(@TempDir Path directory) {
    scenario = new Scenario(directory);
  }

  private void assertRunsRewritten(Object... arguments) {
    assertThat(Jvm.java(scenario.agent(), List.of(arguments)).quietOutput())
        .isEqualTo(Scenario.RESULT);
    scenario.assertRewritten();
  }

  @Test
  void isSilentAndLeavesTheJdkAlone() throws IOException {
    assertRunsRewritten("-cp", scenario.compilePrinter(), "app.Main");
    assertThat(Jvm.files(scenario.file("dump"))).containsExactly(Path.of("app/Work.class"));
  }

  @Test
  void reportsEachSiteWithItsLineAndItsPlanOrReason() throws IOException {
    Path classes = scenario.compile("System.out.println(Work.run() / (args.length + 1));");
    Path report = scenario.file("new/report.json");
    Jvm.Result result =
        Jvm.java(Jvm.agent("verbose=true,report=" + report), "-cp", classes, "app.Main");
    assertThat(result.err())
        .contains(
            "rewrote app.Work.sum:6",
            "live site app.Main.main:1: cold",
            "rewrote 2 of 2 divisions");
    assertThat(report)
        .content()
        .containsSubsequence(
            "\"line\": 6", "\"form\": \"live\"", "\"kernel\": {", "\"state\": \"cold\"");
    assertThat(
            Jvm.java(Jvm.agent("verbose,live=false,excludes=*.Work"), "-cp", classes, "app.Main")
                .err())
        .contains("rewrote 0 of 1");
  }

  @ParameterizedTest
  @CsvSource({
    "include=x, 2, unknown option 'include'; valid options are includes",
    "profile=absent.json, 1, absent.json: no such file"
  })
  void stopsWithOneLineAndNoCrash(String options, int status, String message) {
    Jvm.Result result = Jvm.java(Jvm.agent(options), "app.Main");
    assertThat(result.status()).isEqualTo(status);
    assertThat(result.err() + result.out()).contains(message).hasLineCount(1);
  }

  @Test
  void mayBeGivenTwice() throws IOException {
    Jvm.Result result =
        Jvm.java(scenario.agent(), Jvm.agent(""), "-cp", scenario.compilePrinter(), "app.Main");
    assertThat(result.out().strip()).isEqualTo(Scenario.RESULT);
    assertThat(result.err()).contains("given twice").hasLineCount(1);
    assertThat(
            Jvm.java(Jvm.agent(""), Jvm.agent(""), "-cp", scenario.file("classes"), "app.Main")
                .quietOutput())
        .isEqualTo(Scenario.RESULT);
    scenario.assertRewritten();
  }

  @Test
  void passesOnAClassThatIsMalformedOrTooNew() throws IOException {
    Path classes = scenario.compilePrinter();
    Path work = classes.resolve("app/Work.class");
    byte[] future = Files.readAllBytes(work);
    byte[] cut = Arrays.copyOf(future, future.length - 40);
    future[7] = 120;
    for (byte[] bytes : List.of(cut, future)) {
      Files.write(work, bytes);
      Jvm.Result expected = Jvm.java("-cp", classes, "app.Main");
      assertThat(expected.err()).containsPattern("ClassFormatError|UnsupportedClassVersionError");
      assertThat(Jvm.java(scenario.agent(), "-cp", classes, "app.Main")).isEqualTo(expected);
    }
  }

  @Test
  void worksInANamedModule() throws IOException {
    Path descriptor = Files.writeString(scenario.file("module-info.java"), "module app {}");
    assertRunsRewritten(
        "-p",
        scenario.compile("System.out.println(Work.run());", descriptor),
        "-m",
        "app/app.Main");
  }

  @Test
  void worksInAnIsolatedLoader() throws IOException {
    assertRunsRewritten("-cp", scenario.compile(Scenario.isolated()), "app.Main");
  }

  @Test
  void worksInASignedJarWhichTheCommandLineLeavesWhole() throws IOException {
    Path jar = scenario.file("app.jar");
    Path classes =
        scenario.compile("System.out.println(Work.run() * Work.class.getSigners().length);");
    Jvm.inProcess("jar", "cfe", jar, "app.Main", "-C", classes, ".");
    List<Object> store = List.of("-keystore", scenario.file("keys"), "-storepass", "for-this-test");
    assertThat(
            Jvm.tool(
                    "keytool",
                    "-genkeypair",
                    "-keyalg",
                    "EC",
                    "-alias",
                    "me",
                    "-dname",
                    "CN=test",
                    store)
                .status())
        .isZero();
    assertThat(Jvm.tool("jarsigner", store, jar, "me").status()).isZero();
    assertRunsRewritten("-jar", jar);

    assertThat(Jvm.cli("rewrite", jar, "-o", scenario.file("out.jar")).err())
        .contains("signed; left unchanged");
    assertThat(scenario.file("out.jar")).hasSameBinaryContentAs(jar);
  }

  @Test
  void leavesJacocosCoverageWhole() throws IOException {
    Path classes = scenario.compilePrinter();
    Path data = scenario.file("jacoco.exec");
    String jacoco =
        "-javaagent:" + Jvm.jars("org.jacoco.agent").get(0) + "=includes=app.*,destfile=" + data;
    assertThat(Jvm.java(jacoco, scenario.agent(), "-cp", classes, "app.Main").quietOutput())
        .isEqualTo(Scenario.RESULT);
    scenario.assertRewritten();

    ExecFileLoader loader = new ExecFileLoader();
    loader.load(data.toFile());
    CoverageBuilder coverage = new CoverageBuilder();
    new Analyzer(loader.getExecutionDataStore(), coverage)
        .analyzeAll(classes.resolve("app/Work.class").toFile());
    assertThat(coverage.getClasses())
        .singleElement()
        .satisfies(work -> assertThat(work.getInstructionCounter().getCoveredRatio()).isEqualTo(1));
  }

  @Test
  void survivesMockitosRetransformation() throws IOException {
    List<Path> mockito = Jvm.jars("mockito-core", "byte-buddy", "objenesis");
    Path classes =
        scenario.compile(
            """
            Work spy = org.mockito.Mockito.spy(new Work());
            org.mockito.Mockito.doReturn(0).when(spy).sum(null);
            System.out.println(spy.sum(null) + spy.sum(java.util.stream.IntStream.range(0, 1000).toArray()));
            """,
            "-cp",
            Jvm.path(mockito));
    Jvm.Result result =
        Jvm.java(
            scenario.agent(),
            "-javaagent:" + Jvm.jars("mockito-core").get(0),
            "-cp",
            Jvm.path(classes, mockito),
            "app.Main");
    assertThat(result.out().strip()).as(result.err()).isEqualTo(Scenario.RESULT);
    assertThat(result.err()).doesNotContain("magicdiv");
    scenario.assertRewritten();
  }
}
