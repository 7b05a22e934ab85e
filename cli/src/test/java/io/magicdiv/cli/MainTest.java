package io.magicdiv.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.Rewriter;
import io.magicdiv.core.Settings;
import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.core.strategy.Reason;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import io.magicdiv.formats.ProfileFile;
import io.magicdiv.superopt.SpecificationCompiler;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  @TempDir Path directory;
  private StringWriter out;
  private StringWriter err;
  private Path sample;

  static class Sample {
    static long once(long x, long d) {
      return x % d;
    }

    static void channel(int[] pixels, int d) {
      for (int i = 0; i < pixels.length; i++) {
        pixels[i] = (pixels[i] & 0xFF) / d;
      }
    }
  }

  @BeforeEach
  void copySample() throws IOException {
    sample = directory.resolve("Sample.class");
    Files.write(sample, nestedClass("Sample"));
  }

  private static byte[] nestedClass(String name) throws IOException {
    try (InputStream in = MainTest.class.getResourceAsStream("MainTest$" + name + ".class")) {
      return in.readAllBytes();
    }
  }

  private int run(Object... arguments) {
    out = new StringWriter();
    err = new StringWriter();
    return Main.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
  }

  @Test
  void scanPutsTheGreatestGainFirstAndAdvisesOnTheRest() {
    assertThat(run("scan", sample)).isZero();
    List<String> lines = out.toString().lines().toList();
    assertThat(lines.get(0))
        .matches(
            "vector .*Sample.channel:\\d+ .* by argument: kernel narrow \\(dividend in 0..255\\)");
    assertThat(lines.get(1)).matches("live .*Sample.once:\\d+ .*: not-in-loop");
    assertThat(lines)
        .contains(
            "not-in-loop: " + Reason.NOT_IN_LOOP.advice(), "1 of 2 divisions would be rewritten.");
  }

  @Test
  void scanWithAProfileSaysWhetherThereIsAnythingToGain() throws Exception {
    assertThat(run("scan", sample, "--profile", profile("one", 1_000_000))).isZero();
    assertThat(out.toString())
        .startsWith("100.0%  scalar")
        .contains(
            "divisors 48 (100.0%)",
            "Of the 1,000,000 recorded divisions, 1,000,000 ran at sites that could gain",
            "they took 0.00 s",
            "1 class could not be recorded: lost.Name.");
    assertThat(run("scan", sample, "--profile", profile("many", 1_000))).isZero();
    assertThat(out.toString()).contains("many-divisors", "divisions, 0 ran at sites");
  }

  @Test
  void scanFoldsWhatMattersLeastUnlessItIsAskedForAll() throws IOException {
    Files.copy(
        Path.of(URI.create("jrt:/java.base/java/time/LocalDate.class")),
        directory.resolve("Date.class"));
    assertThat(run("scan", directory)).isZero();
    assertThat(out.toString().lines().toList().get(20))
        .matches("... and \\d+ more .*skip.; --all lists them.");
    assertThat(run("scan", directory, "--all")).isZero();
    assertThat(out.toString().lines().filter(line -> line.contains("LocalDate")))
        .hasSizeGreaterThan(30);
  }

  static class Wide {
    static void divide(long[] values, long d) {
      for (int i = 0; i < values.length; i++) {
        values[i] /= d;
      }
    }
  }

  @Test
  void saysWhenANewerReleaseWouldGainMore() throws IOException {
    byte[] bytes = nestedClass("Wide");
    bytes[7] = 52;
    Files.write(sample, bytes);
    assertThat(run("scan", sample)).isZero();
    assertThat(out.toString()).contains("release 9 gains more at 1 division.");
    assertThat(run("scan", sample, "--release=9")).isZero();
    assertThat(out.toString()).doesNotContain("gains more");
  }

  static final class Summing {
    static int scale(int[] values, int[] scaled) {
      int sum = 0;
      for (int i = 0; i < values.length; i++) {
        scaled[i] = (values[i] & 0xFF) / 7;
        sum += values[i];
      }
      return sum;
    }
  }

  @Test
  void saysWhenALoopWithASumNeedsSafeReductions() throws IOException {
    Files.write(sample, nestedClass("Summing"));
    assertThat(run("scan", sample)).isZero();
    assertThat(out.toString()).contains("release 22 gains more at 1 division.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
    io.magicdiv.cli  # shaded.cli # shading has relocated: shaded.cli.MainTest$Sample is io.magicdiv.cli
    MainTest         # Other      # matches none of these classes
    "code":"         # "code":"0  # at 1 division whose method has changed
    """)
  void saysWhyAProfileMatchesNothing(String old, String changed, String cause) throws Exception {
    Path profile = profile("p", 1_000_000);
    Files.writeString(profile, Files.readString(profile).replace(old, changed));
    assertThat(run("scan", sample, "--profile", profile)).isZero();
    assertThat(err.toString()).contains(cause).hasLineCount(1);
    assertThat(run("rewrite", sample, "-o", sample, "--profile", profile)).isZero();
    assertThat(err.toString()).contains(cause).hasLineCount(1);
  }

  @Test
  void mergeAddsProfilesUp() throws Exception {
    Path sum = directory.resolve("sum.json");
    assertThat(run("merge", profile("a", 1), profile("b", 2), "-o", sum)).isZero();
    assertThat(ProfileFile.read(sum).sites().get(0).divisors())
        .containsExactly(new DivisorCount(48, 3));
  }

  private Path profile(String name, long timesFortyEight) throws Exception {
    Rewriter rewriter = new Rewriter(Settings.of(Target.hotSpot(17, Architecture.X86_64)));
    SiteKey key = rewriter.rewrite(Files.readAllBytes(sample)).sites().get(0).key();
    SiteProfile site =
        new SiteProfile(
            key,
            1_000_000,
            List.of(new DivisorCount(48, timesFortyEight)),
            0,
            63,
            true,
            Collections.nCopies(5, 0L));
    ProfileFile.write(new Profile(List.of(site), List.of("lost.Name")), directory.resolve(name));
    return directory.resolve(name);
  }

  @Test
  void rewriteHonoursTheFilters() {
    Path result = directory.resolve("Result.class");
    assertThat(run("rewrite", sample, "-o", result, "--excludes", "*$Sample")).isZero();
    assertThat(result).hasSameBinaryContentAs(sample);
    assertThat(run("rewrite", sample, "-o", result, "--includes", "x:io.*")).isZero();
    assertThat(out.toString().strip()).isEqualTo("Rewrote 1 of 2 divisions, in 1 of 1 classes.");
  }

  @Test
  void saysWhichPatternsMatchedNothing() {
    String excludes = "--excludes=q.B,**/MainTest$Sample.class";
    String line = "magicdiv: the pattern 'q.B' matched no class";
    assertThat(run("scan", sample, excludes, "--release", "1.8")).isZero();
    assertThat(err.toString().lines()).containsExactly(line);
    assertThat(run("rewrite", sample, "-o", sample, excludes, "--includes=io.* x")).isZero();
    assertThat(err.toString().lines()).containsExactly(line.replace("q.B", "x"), line);
    assertThat(out.toString()).startsWith("Rewrote 0 of 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          rewrite missing.jar -o out.jar   # 1 # missing.jar: no such file
          scan . --profile missing.json    # 1 # missing.json: no such file
          rewrite in.jar                   # 2 # --output
          scan . --release 170             # 2 # not a Java release
          scan . --excludes a.B;c.D        # 2 # can match no class
          scan . --arch sparc              # 2 # x86_64 or aarch64
          explain 0                        # 2 # division by zero
          explain 4294967295               # 2 # out of range for signed 32-bit
          explain 7 --width 16             # 2 # 32 or 64
          search x --range 9..1            # 2 # the range is empty
          search x*x*x --range 0..99 --max-ops 1 # 1 # up to 1 operations is ruled out
          frobnicate                       # 2 # frobnicate
          """)
  void aFailureIsOneLine(String arguments, int status, String cause) {
    assertThat(run((Object[]) arguments.split(" "))).isEqualTo(status);
    assertThat(err.toString()).startsWith("magicdiv: ").contains(cause).hasLineCount(1);
    assertThat(out.toString()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "7, false",
    "7, true",
    "-7, false",
    "64, false",
    "-1, false",
    "1, true",
    "-2147483648, false",
    "4294967295, true",
    "2147483648, true"
  })
  void explainPrintsMethodsThatDivideExactly(long divisor, boolean unsigned) {
    assertThat(run("explain", "--unsigned=" + unsigned, "--", divisor)).isZero();
    List<String> methods =
        Pattern.compile("(?ms)^static int .*?^}")
            .matcher(out.toString())
            .results()
            .map(MatchResult::group)
            .toList();
    assertThat(methods).isNotEmpty();
    for (String method : methods) {
      IntUnaryOperator printed = SpecificationCompiler.method(method).function();
      for (int x :
          new int[] {0, 6, 7, -7, -1, (int) 3_758_096_384L, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
        assertThat(printed.applyAsInt(x))
            .isEqualTo(unsigned ? Integer.divideUnsigned(x, (int) divisor) : x / (int) divisor);
      }
    }
  }

  @Test
  void explainGivesTheMagicAndTheShift() {
    assertThat(run("explain", "7", "--unsigned")).isZero();
    assertThat(out.toString()).contains("magic: 0x24924925", "shift: 3", "Why it is exact");
    assertThat(run("explain", "1_000", "--width", "64")).isZero();
    assertThat(out.toString())
        .contains("magic: 0x83126E978D4FDF3C", "shift: 9", "Math.multiplyHigh");
  }

  @Test
  void searchPrintsOnlyTheMethod() {
    assertThat(run("search", "x / 255", "--range=0..65025")).isZero();
    assertThat(out.toString()).startsWith("// 2 operations. Proven right on all 65,026 inputs");
    assertThat(SpecificationCompiler.method(out.toString()).function().applyAsInt(65_024))
        .isEqualTo(254);
  }
}
