package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.formats.ProfileFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class RecordingIT {
  private Scenario scenario;
  private Path file;
  private String agent;

  @BeforeEach
  void createScenario(@TempDir Path directory) {
    scenario = new Scenario(directory);
    file = scenario.file("profile.json");
    agent = Jvm.agent("record=" + file);
  }

  @Test
  void parallelJvmsAddToOneFile() throws IOException {
    Path classes = scenario.compilePrinter();
    List<Process> jvms =
        Stream.generate(() -> Jvm.start("java", agent, "-cp", classes, "app.Main"))
            .limit(4)
            .toList();
    assertThat(jvms).map(jvm -> Jvm.finish(jvm).quietOutput()).containsOnly(Scenario.RESULT);
    SiteProfile site = ProfileFile.read(file).sites().get(0);
    assertThat(site)
        .isEqualTo(
            new SiteProfile(
                site.key(),
                4_000,
                List.of(new DivisorCount(7, 4_000)),
                0,
                10,
                false,
                List.of(0L, 0L, 0L, 0L, 4L)));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void writesTheFileOnSigterm() throws Exception {
    Path classes = scenario.compile("System.out.println(Work.run()); Thread.sleep(60_000);");
    Process jvm = Jvm.start("java", agent, "-cp", classes, "app.Main");
    assertThat(jvm.inputReader().readLine()).isEqualTo(Scenario.RESULT);
    jvm.destroy();
    assertThat(jvm.waitFor()).isEqualTo(143);
    assertThat(ProfileFile.read(file).executions()).isEqualTo(1_000);
  }

  @Test
  void recordsInAnIsolatedLoader() throws IOException {
    assertThat(
            Jvm.java(agent, "-cp", scenario.compile(Scenario.isolated()), "app.Main").quietOutput())
        .isEqualTo(Scenario.RESULT);
    assertThat(ProfileFile.read(file).executions()).isEqualTo(1_000);
  }

  @Test
  void listsAClassWhoseLoaderRefusesTheHook() throws IOException {
    assertThat(
            Jvm.java(agent, "-cp", scenario.compile(Scenario.allowList()), "app.Main")
                .quietOutput())
        .isEqualTo(Scenario.RESULT);
    assertThat(ProfileFile.read(file).unrecorded()).containsExactly("app.Work");
  }

  @Test
  void recordsInANamedModule() throws IOException {
    Path descriptor = Files.writeString(scenario.file("module-info.java"), "module app {}");
    Path classes = scenario.compile("System.out.println(Work.run());", descriptor);
    assertThat(Jvm.java(agent, "-p", classes, "-m", "app/app.Main").quietOutput())
        .isEqualTo(Scenario.RESULT);
    assertThat(ProfileFile.read(file).executions()).isEqualTo(1_000);
  }

  @Test
  void keepsNoLoaderAlive() throws IOException {
    Path classes =
        scenario.compile(
            """
            byte[] bytes = Main.class.getResourceAsStream("Work.class").readAllBytes();
            var loader = new ClassLoader() { Class<?> define() { return defineClass("app.Work", bytes, 0, bytes.length); } };
            loader.define().getMethod("run").invoke(null);
            var reference = new java.lang.ref.WeakReference<Object>(loader);
            loader = null;
            for (int attempt = 0; attempt < 20 && reference.get() != null; attempt++) System.gc();
            System.out.println(reference.get());
            """);
    assertThat(Jvm.java(agent, "-cp", classes, "app.Main").quietOutput()).isEqualTo("null");
    assertThat(ProfileFile.read(file).executions()).isEqualTo(1_000);
  }

  @Test
  void aProfileThatIsRecordedBehindJacocoMatchesTheClassesAsCompiled() throws IOException {
    Path classes = scenario.compilePrinter();
    String jacoco =
        "-javaagent:"
            + Jvm.jars("org.jacoco.agent").get(0)
            + "=destfile="
            + scenario.file("jacoco.exec");
    assertThat(Jvm.java(jacoco, agent, "-cp", classes, "app.Main").quietOutput())
        .isEqualTo(Scenario.RESULT);
    assertThat(Jvm.cli("scan", classes, "--profile", file).quietOutput())
        .startsWith("100.0%")
        .doesNotContain("Ignored");
  }

  @Test
  void aServiceAddsEachDivisionToItsOwnFileOnceAsItRuns() throws Exception {
    Path classes =
        scenario.compile("for (int step = 0; step < 3; step++) { Work.run(); System.in.read(); }");
    Process jvm =
        Jvm.start(
            "java",
            Jvm.agent("interval=1,record=" + scenario.file("p%p.json")),
            "-cp",
            classes,
            "app.Main");
    Path own = scenario.file("p" + jvm.pid() + ".json");
    try (OutputStream in = jvm.getOutputStream()) {
      for (int expected = 1_000; expected <= 2_000; expected += 1_000) {
        for (int wait = 0;
            wait < 300 && ProfileFile.readIfPresent(own).executions() < expected;
            wait++) {
          Thread.sleep(100);
        }
        assertThat(ProfileFile.read(own).executions()).isEqualTo(expected);
        in.write(0);
        in.flush();
      }
    }
    assertThat(Jvm.finish(jvm).quietOutput()).isEmpty();
    assertThat(ProfileFile.read(own).sites())
        .singleElement()
        .satisfies(site -> assertThat(site.divisors()).containsExactly(new DivisorCount(7, 3_000)));
  }
}
