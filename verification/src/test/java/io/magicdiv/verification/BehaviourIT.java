package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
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
    SplittableRandom random = new SplittableRandom(1);
    Profiles.makeHot(
        profile,
        recorded ->
            random.nextBoolean()
                ? random.nextInt(-1, 12)
                : random.nextLong() >> random.nextInt(64));
    sameWith.accept("profile=" + profile);

    assertThat(Jvm.cli("rewrite", classes, "-o", offline).quietOutput()).matches("Rewrote [1-9].*");
    assertThat(Jvm.java(FULL_TRACES, "-cp", offline, main)).isEqualTo(expected);
  }
}
