package io.magicdiv.verification;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.loader.tools.DefaultLaunchScript;
import org.springframework.boot.loader.tools.Libraries;
import org.springframework.boot.loader.tools.Library;
import org.springframework.boot.loader.tools.LibraryScope;
import org.springframework.boot.loader.tools.Repackager;

class CommandLineIT {
  private Scenario scenario;

  @BeforeEach
  void createScenario(@TempDir Path directory) {
    scenario = new Scenario(directory);
  }

  @Test
  void aSpringBootJarStillStarts() throws IOException {
    List<Path> libraries =
        new ArrayList<>(
            Jvm.jars(
                "spring-boot-3",
                "spring-co",
                "spring-beans",
                "spring-aop",
                "spring-expression",
                "spring-jcl",
                "micrometer"));
    Path classes =
        scenario.compile(
            """
            org.springframework.boot.SpringApplication.run(Main.class, args);
            System.out.println(Work.run() + " " + Work.class.getResource("Work.class"));
            """,
            "-cp",
            Jvm.path(libraries));
    Path jar = scenario.file("app.jar");
    libraries.add(scenario.file("work.jar"));
    Jvm.inProcess("jar", "cf", scenario.file("work.jar"), "-C", classes, "app/Work.class");
    Jvm.inProcess("jar", "cfe", jar, "app.Main", "-C", classes, "app/Main.class");
    Libraries nested =
        callback -> {
          for (Path library : libraries) {
            callback.library(new Library(library.toFile(), LibraryScope.COMPILE));
          }
        };
    new Repackager(jar.toFile())
        .repackage(jar.toFile(), nested, new DefaultLaunchScript(null, Map.of()));

    assertThat(Jvm.cli("rewrite", jar, "-o", jar, "--includes", "app.*").quietOutput())
        .isEqualTo("Rewrote 1 of 1 divisions, in 1 of 2 classes.");
    assertThat(jar).isExecutable().content(ISO_8859_1).startsWith("#!/bin/bash");
    assertThat(Jvm.java("-jar", jar).out())
        .contains("Spring Boot", Scenario.RESULT + " jar:nested:", "work.jar");
  }

  @Test
  void theAgentLeavesRewrittenClassesAlone() throws IOException {
    Path classes = scenario.compilePrinter();
    assertThat(Jvm.cli("rewrite", classes, "-o", classes).quietOutput())
        .startsWith("Rewrote 1 of 1");
    assertThat(Jvm.java(scenario.agent(), "-cp", classes, "app.Main").quietOutput())
        .isEqualTo(Scenario.RESULT);
    assertThat(Jvm.files(scenario.file("dump"))).isEmpty();
    assertThat(Jvm.cli("scan", "--json", classes).quietOutput())
        .contains("\"reason\": \"already-rewritten\"");
  }

  @Test
  void aKilledRewriteLeavesTheOldFileOrTheNew() throws Exception {
    Path original = Files.copy(Jvm.jars("byte-buddy-1").get(0), scenario.file("large.jar"));
    Jvm.inProcess("jar", "uf", original, "-C", scenario.compilePrinter(), "app/Work.class");
    Path finished = scenario.file("finished.jar");
    assertThat(Jvm.cli("rewrite", original, "-o", finished).status()).isZero();
    for (int millis = 200; millis <= 1_000; millis += 200) {
      Path jar = Files.copy(original, scenario.file(millis + ".jar"));
      Process rewrite =
          Jvm.start(
              "java",
              "-Djava.io.tmpdir=" + scenario.directory(),
              "-jar",
              Jvm.CLI,
              "rewrite",
              jar,
              "-o",
              jar);
      rewrite.waitFor(millis, TimeUnit.MILLISECONDS);
      rewrite.destroyForcibly().waitFor();
      assertThat(List.of(Files.mismatch(jar, original), Files.mismatch(jar, finished)))
          .contains(-1L);
    }
    assertThat(Files.mismatch(original, finished)).isNotNegative();
  }
}
