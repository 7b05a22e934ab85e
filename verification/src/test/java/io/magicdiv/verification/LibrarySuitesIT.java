package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs libraries' own tests under the agent in check mode. */
@Tag("corpus")
class LibrarySuitesIT {
  private static final Path JARS = Path.of("target/suites").toAbsolutePath();
  private static final Pattern FAILED =
      Pattern.compile("className = '([^']+)', methodName = '([^']+)'");

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "commons-numbers, numbers, true",
    "commons-lang3, lang3, false",
    "commons-math3, math3, false"
  })
  void nothingFailsThatPassesWithoutTheAgent(
      String library, String packageName, boolean needsProfile) throws IOException {
    Path profile = directory.resolve("profile.json");
    String agent =
        Jvm.agent(
            "check=true,includes=org.apache.commons.*,dump="
                + directory
                + (needsProfile ? ",profile=" + profile : ""));
    List<String> scan =
        jars().stream()
            .filter(jar -> jar.getFileName().toString().matches(library + ".*-tests.jar"))
            .map(jar -> "--scan-classpath=" + jar)
            .toList();
    if (needsProfile) {
      run(List.of(Jvm.agent("includes=org.apache.commons.*,record=" + profile)), scan);
      Profiles.makeHot(profile, LongUnaryOperator.identity());
    }
    String output = run(List.of(agent), scan);
    Set<String> failed = failures(output);
    assertThat(output)
        .doesNotContain("magicdiv check failed", "internal error", "VerifyError")
        .containsPattern("\\d{3,} tests successful");
    assertThat(directory.resolve("org/apache/commons/" + packageName)).isNotEmptyDirectory();

    // Some tests need their project's directory or another JDK, and some draw random numbers.
    List<String> classes =
        failed.stream().map(test -> "--select-class=" + test.split("#")[0]).distinct().toList();
    Set<String> failAnyway = failed.isEmpty() ? Set.of() : failures(run(List.of(), classes));
    Set<String> suspects = new TreeSet<>(failed);
    suspects.removeAll(failAnyway);
    if (!suspects.isEmpty()) {
      suspects.retainAll(
          failures(
              run(
                  List.of(agent),
                  suspects.stream().map(test -> "--select-class=" + test.split("#")[0]).toList())));
    }
    System.out.printf(
        "%s: %s; %d methods also fail without the agent%n",
        library,
        output
            .lines()
            .filter(line -> line.matches(".* tests (successful|failed).*"))
            .map(line -> line.replaceAll("\\W+", " ").strip())
            .toList(),
        failAnyway.size());
    assertThat(suspects).isEmpty();
  }

  private static List<Path> jars() throws IOException {
    return Jvm.files(JARS).stream().map(JARS::resolve).toList();
  }

  private static String run(List<String> options, List<String> selectors) throws IOException {
    List<String> opens =
        Stream.of("lang", "lang.reflect", "util", "time", "time.chrono")
            .map(name -> "--add-opens=java.base/java." + name + "=ALL-UNNAMED")
            .toList();
    Jvm.Result result =
        Jvm.java(
            options,
            opens,
            "-ea",
            "-Xmx1g",
            "-cp",
            Jvm.path(jars()),
            "org.junit.platform.console.ConsoleLauncher",
            "execute",
            "--details=summary",
            "--disable-ansi-colors",
            "--include-classname=.*Test",
            "--exclude-classname=.*(Performance|Abstract)Test",
            selectors);
    return result.out() + result.err();
  }

  private static Set<String> failures(String output) {
    return FAILED
        .matcher(output)
        .results()
        .map(match -> match.group(1) + "#" + match.group(2))
        .collect(Collectors.toSet());
  }
}
