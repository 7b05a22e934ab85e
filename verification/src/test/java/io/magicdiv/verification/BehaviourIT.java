package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.formats.ProfileFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs whole programs in every way that magicdiv can change them. The system property {@code
 * programs} names another directory of single-file programs.
 */
class BehaviourIT {
  private static final String FULL_TRACES = "-XX:-OmitStackTraceInFastThrow";

  @TempDir Path directory;

  static Stream<Arguments> programs() throws IOException {
    Path sources = Path.of(System.getProperty("programs", "src/test/programs"));
    return Jvm.files(sources).stream()
        .filter(file -> file.toString().endsWith(".java"))
        .flatMap(
            file ->
                Stream.of("-g", "-g:source,lines")
                    .map(debug -> Arguments.of(sources.resolve(file), debug)));
  }

  @ParameterizedTest
  @MethodSource("programs")
  void printsTheSame(Path source, String debug) throws IOException {
    Path classes = directory.resolve("classes");
    Path dump = directory.resolve("dump");
    Path offline = directory.resolve("offline");
    Path profile = directory.resolve("profile.json");
    String main = source.getFileName().toString().replace(".java", "");
    Jvm.inProcess("javac", "--release", 17, "-proc:none", debug, "-d", classes, source);
    Jvm.Result expected = Jvm.java(FULL_TRACES, "-cp", classes, main);
    assertThat(expected.out()).isNotEmpty();
    Consumer<String> sameWith =
        options ->
            assertThat(Jvm.java(FULL_TRACES, Jvm.agent(options), "-cp", classes, main))
                .as(options)
                .isEqualTo(expected);

    sameWith.accept("dump=" + dump);
    assertThat(Jvm.files(dump)).isNotEmpty();
    sameWith.accept("check=true");
    sameWith.accept("record=" + profile);
    sameWith.accept("profile=" + profile);
    scramble(profile);
    sameWith.accept("profile=" + profile);

    assertThat(Jvm.cli("rewrite", classes, "-o", offline).quietOutput()).matches("Rewrote [1-9].*");
    assertThat(Jvm.java(FULL_TRACES, "-cp", offline, main)).isEqualTo(expected);
  }

  /**
   * Makes every site hot, with a dominant divisor and a dividend width that are drawn at random.
   */
  private static void scramble(Path file) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    List<SiteProfile> sites = new ArrayList<>();
    for (SiteProfile site : ProfileFile.read(file).sites()) {
      long divisor =
          random.nextBoolean() ? random.nextInt(-1, 12) : random.nextLong() >> random.nextInt(64);
      sites.add(
          new SiteProfile(
              site.key(),
              1_000_000,
              List.of(new DivisorCount(divisor, 1_000_000)),
              0,
              random.nextInt(64),
              false,
              site.loopRuns()));
    }
    ProfileFile.write(new Profile(sites, List.of()), file);
  }
}
