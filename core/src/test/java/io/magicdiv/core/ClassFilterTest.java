package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClassFilterTest {
  @ParameterizedTest
  @CsvSource({
    "*, org.bouncycastle.math.Nat, true",
    "org.*, org.bouncycastle.math.Nat, true",
    "*, app.shaded.com.google.crypto.tink.Field, true",
    "org.conscrypt.*:*, org.bouncycastle.math.Nat, true",
    "*:org.bouncycastle.*, org.bouncycastle.math.Nat, false",
    "org/bouncycastle/math/**, org.bouncycastle.math.Nat, false",
    "*, myorg.bouncycastle.Nat, false",
    "*, com.google.common.Nat, false"
  })
  void sparesCryptographyUnlessItsPackageIsSpeltOut(
      String includes, String className, boolean spared) {
    assertThat(new ClassFilter(includes, "").sparesAsCryptography(className)).isEqualTo(spared);
  }

  @ParameterizedTest
  @CsvSource({
    "*, a.B, true",
    "a.*, a.b.C, true",
    "a.*, b.a.C, false",
    "a.?, a.B, true",
    "a.?, a.BC, false",
    "a/*, a.B$1, true",
    "*ab*c, aabxbc, true",
    "*ab*c, aabxcb, false",
    "a.B**, a.B, true",
    "a.B, a., false",
    "a/, a.b.C, true",
    "a/, ab.C, false",
    "**/B.class, B, true",
    "**/B.class, a.AB, false",
    "a/**/B, a.B, true",
    "a/**/B, a.x.y.B, true",
    "a/**/B, a.x.AB, false",
    "**/*.class, B, true",
    "a.package-info, a.package-info, true",
    "a.Größe, a.Größe, true"
  })
  void matchesByName(String pattern, String name, boolean matches) {
    assertThat(new ClassFilter(pattern, "").accepts(name)).isEqualTo(matches);
    assertThat(new ClassFilter("*", pattern).accepts(name)).isEqualTo(!matches);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "q.B:p.App",
        "q.B,p.App",
        "q.B, p.App,",
        "q.B p.App",
        "\n\t q.B\r\n\t p.App\n",
        "p/App.class",
        "p\\App.class",
        "**/App.class",
        "p/**/A*"
      })
  void excludesInEverySpelling(String excludes) {
    ClassFilter filter = new ClassFilter("x.*:p.*", excludes);
    assertThat(filter.accepts("p.App")).isFalse();
    assertThat(filter.accepts("p.Other")).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "a.B;c.D, ';'",
    "!a.B, '!'",
    "a.[AB], '['",
    "a\\..*, empty",
    "/a/B, empty",
    ".class, empty",
    "a., ends with a dot",
    "a/B.java, source file"
  })
  void namesWhyAPatternCanMatchNothing(String pattern, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new ClassFilter("*", "x.Y\n" + pattern))
        .withMessageStartingWith("the pattern '" + pattern + "' can match no class")
        .withMessageContaining(cause);
  }

  @Test
  void refusesToIncludeNothing() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new ClassFilter(" : ", ""))
        .withMessageContaining("includes has no pattern");
  }

  @Test
  void agreesWithARegularExpression() {
    Random random = new Random(1);
    int matched = 0;
    for (int i = 0; i < 20_000; i++) {
      String pattern = path(random, List.of("a", "b", "ab", "*", "**", "a*", "*b", "?"));
      String name = path(random, List.of("a", "b", "ab", "ba")).replace('/', '.');
      String expression =
          pattern
              .replace("?", ".")
              .replace("**/", "#")
              .replace("*", ".*")
              .replace("/", "\\.")
              .replace("#", "(.*\\.)?");
      boolean matches = new ClassPattern(pattern).matches(name);
      assertThat(matches).as("%s on %s", pattern, name).isEqualTo(name.matches(expression));
      matched += matches ? 1 : 0;
    }
    assertThat(matched).isBetween(2_000, 18_000);
  }

  private static String path(Random random, List<String> parts) {
    return random
        .ints(1 + random.nextInt(5), 0, parts.size())
        .mapToObj(parts::get)
        .collect(Collectors.joining("/"));
  }

  @Test
  void givesItsPatternsBackAsOneText() {
    ClassFilter filter = new ClassFilter("a.*, b/C.class", "a.B");
    assertThat(ClassFilter.text(filter.includes())).isEqualTo("a.*:b/C.class");
    assertThat(ClassFilter.text(filter.excludes())).isEqualTo("a.B");
  }
}
