package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent must not harm the program that it is in, however that is set up. */
class HostIT {
  private Scenario scenario;

  @BeforeEach
  void createScenario(@TempDir Path directory) {
    scenario = new Scenario(directory);
  }

  private Path policy() throws IOException {
    return Files.writeString(
        scenario.file("policy"),
        "grant codeBase \""
            + Jvm.AGENT.toUri()
            + "\" { permission java.security.AllPermission; };");
  }

  @ParameterizedTest
  @EnabledForJreRange(max = JRE.JAVA_21)
  @ValueSource(strings = {"-Djava.security.manager", "-Djava.security.manager=allow"})
  void underASecurityManagerTheProgramRunsAndOneLineSaysWhatToGrant(String flag)
      throws IOException {
    Path classes =
        scenario.compile(
            "if (System.getSecurityManager() == null) System.setSecurityManager(new SecurityManager()); System.out.println(Work.run());");
    Path report = scenario.file("report.json");
    String agent = scenario.agent() + ",check,report=" + report;
    Jvm.Result refused = Jvm.java(flag, agent, "-cp", classes, "app.Main");
    assertThat(refused.out().strip()).isEqualTo(Scenario.RESULT);
    assertThat(refused.status()).isZero();
    assertThat(refused.err().lines().filter(line -> !line.startsWith("WARNING")))
        .singleElement()
        .asString()
        .contains("grant codeBase", "AllPermission");

    Jvm.Result granted =
        Jvm.java(flag, "-Djava.security.policy=" + policy(), agent, "-cp", classes, "app.Main");
    assertThat(granted.err()).doesNotContain("magicdiv:");
    assertThat(report).content().contains("app.Work");
    scenario.assertRewritten();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-XX:TieredStopAtLevel=0",
        "-XX:TieredStopAtLevel=1",
        "-XX:TieredStopAtLevel=2",
        "-XX:TieredStopAtLevel=3",
        "-XX:-UseCompiler",
        "-XX:CompilationMode=quick-only",
        "-Xint"
      })
  void rewritesNothingWithoutC2(String flag) throws IOException {
    assertThat(
            Jvm.java(flag, Jvm.agent("verbose"), "-cp", scenario.compilePrinter(), "app.Main")
                .err())
        .contains("rewrote 0 of 1", "nothing will be rewritten: C2 is switched off");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:TieredStopAtLevel=3", "-XX:CompilationMode=quick-only"})
  void seesThatC2IsOffWithoutTheManagementApi(String flag) throws IOException {
    assertThat(
            Jvm.java(
                    "--limit-modules",
                    "java.instrument",
                    flag,
                    Jvm.agent("verbose"),
                    "-cp",
                    scenario.compilePrinter(),
                    "app.Main")
                .err())
        .contains("nothing will be rewritten: C2 is switched off");
  }

  @Test
  void leavesCryptographyAloneUnlessItIsNamed() throws IOException {
    Path library =
        Files.writeString(
            scenario.file("Field.java"),
            "package org.bouncycastle; public class Field { public static int reduce(int x, int q) { return x % q; } }");
    Path classes = scenario.compile("org.bouncycastle.Field.reduce(9, 7);", library);
    Path report = scenario.file("report.json");
    Jvm.java(Jvm.agent("report=" + report), "-cp", classes, "app.Main").quietOutput();
    assertThat(report).content().contains("\"cryptography\"");
    assertThat(Jvm.cli("scan", classes, "--json").out()).contains("\"cryptography\"");
    assertThat(
            Jvm.java(Jvm.agent("verbose,includes=org.bouncycastle.*"), "-cp", classes, "app.Main")
                .err())
        .contains("rewrote 1 of 1");
  }

  @Test
  void leavesAClassWhoseLoaderRefusesTheJdk() throws IOException {
    Path report = scenario.file("report.json");
    assertThat(
            Jvm.java(
                    Jvm.agent("report=" + report),
                    "-cp",
                    scenario.compile(Scenario.allowList()),
                    "app.Main")
                .quietOutput())
        .isEqualTo(Scenario.RESULT);
    assertThat(report).content().contains("loader-refuses");
  }

  @Test
  void aSiteThatFirstRunsInAFullHeapGoesOnAndLearnsLater() throws IOException {
    Path classes =
        scenario.compile(
            """
      Work work = new Work(); int[] values = {7, 70, 700, 7000, 70000, 7, 7, 7, 7, 7}; long sum = 0;
      Object[] chain = null;
      for (int size = 1 << 16; size > 0; size /= 4) try { while (true) { Object[] next = new Object[size]; next[0] = chain; chain = next; } } catch (OutOfMemoryError e) { }
      for (int call = 0; call < 100_000; call++) sum += work.sum(values);
      chain = chain.length > 0 ? null : chain;
      for (long end = System.nanoTime() + 4_000_000_000L; System.nanoTime() < end; ) for (int call = 0; call < 500_000; call++) work.sum(values);
      System.out.println(sum);
      """);
    Jvm.Result result =
        Jvm.java("-Xmx24m", "-XX:+UseSerialGC", Jvm.agent("verbose"), "-cp", classes, "app.Main");
    assertThat(result.out().strip()).as(result.err()).isEqualTo("1111600000");
    assertThat(result.err()).contains("app.Work.sum:6: racing");
  }

  /** Loads and runs a class at every depth from the end of the stack on, until one is rewritten. */
  @ParameterizedTest
  @ValueSource(strings = {"check", "verbose=false", "record="})
  void aFirstUseNearTheEndOfTheStackBreaksNothing(String option) throws IOException {
    Path classes =
        scenario.compile(
            """
        byte[] bytes = Main.class.getResourceAsStream("Work.class").readAllBytes();
        class Deep {
          static int left = 1500;
          static void use(byte[] bytes) throws Exception { new ClassLoader() { Class<?> define() { return defineClass(null, bytes, 0, bytes.length); } }.define().getMethod("run").invoke(null); }
          static void down(byte[] bytes) throws Exception {
            try { down(bytes); } catch (StackOverflowError e) { }
            if (--left < 1450 && left > 0) try { use(bytes); } catch (StackOverflowError | java.lang.reflect.InvocationTargetException e) { }
          }
        }
        java.util.stream.IntStream.range(0, 9).toArray();
        try { Main.class.getMethod("main", String[].class).invoke(null, 1); } catch (IllegalArgumentException e) { }
        Object.class.getMethod("toString").invoke(Integer.class.getMethod("toString").invoke(Thread.class.getMethod("activeCount").invoke(null)));
        Deep.down(bytes);
        java.lang.management.ManagementFactory.getPlatformMBeanServer();
        System.out.println(Work.run());
        """);
    String agent =
        scenario.agent()
            + ","
            + option
            + (option.endsWith("=") ? scenario.file("profile.json") : "");
    Jvm.Result result =
        Jvm.java(
            agent,
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=exclude,*::down",
            "-cp",
            classes,
            "app.Main");
    assertThat(result.out().strip()).as(result.err()).isEqualTo(Scenario.RESULT);
    assertThat(result.err()).doesNotContain("magicdiv:");
    scenario.assertRewritten();
  }

  @ParameterizedTest
  @CsvSource({
    "record, the profile is full: it leaves out 15001 sites that ran",
    "report, the report is full: it leaves out 5002 divisions"
  })
  void holdsABoundedNumberOfSitesAndSaysWhatItDropped(String option, String message)
      throws IOException {
    Path once =
        Files.writeString(
            scenario.file("Once00000.java"),
            "public class Once00000 { static int d = 3; static { d = 9 / d; } }");
    Path classes =
        scenario.compile(
            """
        String text = new String(Main.class.getResourceAsStream("/Once00000.class").readAllBytes(), "ISO-8859-1");
        for (int i = 10_000; i < 35_000; i++) {
          byte[] bytes = text.replace("00000", "" + i).getBytes("ISO-8859-1");
          Class.forName("Once" + i, true, new ClassLoader() { { defineClass(null, bytes, 0, bytes.length); } });
        }
        for (int i = 0; i < 20; i++) Work.run();
        int d = args.length + 1;
        if (d > 1) System.out.println(d / d);
        """,
            once);
    Path file = scenario.file("out.json");
    Jvm.Result result =
        Jvm.java("-Xmx1g", Jvm.agent(option + "=" + file), "-cp", classes, "app.Main");
    assertThat(result.err()).contains(message).hasLineCount(1);
    assertThat(file)
        .content()
        .contains("Once10000", option.equals("record") ? "app.Work" : "dropped");
  }
}
