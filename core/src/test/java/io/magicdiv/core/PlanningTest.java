package io.magicdiv.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import io.magicdiv.core.target.Vectors;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Pins the decision for each kind of site. The cases are in {@code plans.txt}. */
class PlanningTest {
  private static final String MEMBERS =
      """
      static int sd; static final int FIXED = Integer.getInteger("d", 7); static long sl;
      int f; long g; volatile int vf; int[] t; K next; Other other;
      static int id(int x) { return x; }
      static class Other { int f; int[] t; static int sd; int getCount() { return f; } void visit(K k) {} }
      """;
  private static final String HEAD =
      "(int[] o, int[] a, int[] b, long[] lo, long[] la, byte[] ba, short[] sa, char[] ca, Object[] refs, int[][] rows, String text,"
          + " java.util.List<Integer> list, Other p, int n, int d, int e, long ld, byte small, int s, long ls) {";
  private static final String MAP =
      "static void m(int[] o, int[] a, int d) { for (int i = 0; i < a.length; i++) o[i] = a[i] / d; }";

  private static final List<String[]> CASES = cases();
  private static final byte[] COMPILED = compileCases();

  private static List<String[]> cases() {
    try (InputStream in = PlanningTest.class.getResourceAsStream("plans.txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> line.contains(" => "))
          .map(line -> line.split(" => "))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] compileCases() {
    StringBuilder source = new StringBuilder(MEMBERS);
    for (int index = 0; index < CASES.size(); index++) {
      String body =
          CASES
              .get(index)[0]
              .replace("FOR", "for (int i = 0; i < n; i++)")
              .replace("SELF", "m" + index);
      source.append("void m").append(index).append(HEAD).append(body).append("}\n");
    }
    return Fixture.portable(Fixture.compile(source.toString()));
  }

  private record Expectation(String target, int index, String decisions) {}

  private static List<Expectation> expectations() {
    List<Expectation> all = new ArrayList<>();
    for (int index = 0; index < CASES.size(); index++) {
      for (String text : CASES.get(index)[1].split(" \\| ")) {
        String[] parts = (text.contains(": ") ? text : "17: " + text).split(": ");
        all.add(new Expectation(parts[0], index, parts[1]));
      }
    }
    return all;
  }

  static Stream<String> targets() {
    return expectations().stream().map(Expectation::target).distinct();
  }

  @ParameterizedTest
  @MethodSource("targets")
  void decides(String target) {
    List<Expectation> wanted =
        expectations().stream().filter(one -> one.target.equals(target)).toList();

    List<String> wrong = new ArrayList<>();
    for (Expectation one : wanted) {
      String actual =
          Fixture.rewrite(withOnly("m" + one.index), Fixture.forTarget(target)).sites().stream()
              .map(site -> describe(site, one.decisions))
              .collect(Collectors.joining(", "));
      if (!actual.equals(one.decisions)) {
        wrong.add("%n%s => %s, not %s".formatted(CASES.get(one.index)[0], actual, one.decisions));
      }
    }

    assertThat(wrong).isEmpty();
  }

  /** A whole class of cases would use up its budget. */
  private static byte[] withOnly(String name) {
    ClassNode type = new ClassNode();
    new ClassReader(COMPILED).accept(type, 0);
    type.methods.removeIf(method -> !method.name.equals(name) && !method.name.equals("id"));
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  /** Gives the facts, the gain and the divisor's origin only if the expectation does. */
  private static String describe(SiteReport site, String expectation) {
    String verdict =
        expectation.contains("(") && site.plan() != null
            ? site.plan().describe()
            : Fixture.verdict(site);
    String gain =
        expectation.contains(" gain ") && site.plan() != null
            ? " gain " + site.plan().gain().id()
            : "";
    return verdict + gain + (expectation.contains(" by ") ? " by " + site.divisor() : "");
  }

  @ParameterizedTest
  @CsvSource({
    "X86_64, true, AVX2, 21, kernel lanes",
    "X86_64, true, AVX512, 21, kernel wide",
    "X86_64, true, AVX512, 9, kernel lanes",
    "X86_64, true, AVX2, 8, kernel lanes",
    "X86_64, true, NONE, 21, hoisted wide",
    "AARCH64, true, NONE, 21, hoisted wide",
    "X86_64, false, NONE, 17, no-optimising-jit",
    "OTHER, true, NONE, 17, unsupported-architecture"
  })
  void followsTheTarget(
      Architecture architecture, boolean optimises, Vectors vectors, int release, String expected) {
    Settings settings =
        Settings.of(
            new Target(
                release,
                architecture,
                optimises ? Target.Execution.OPTIMISED : Target.Execution.WITHOUT_C2,
                vectors,
                true));
    Outcome outcome = Fixture.rewrite(Fixture.portable(Fixture.compile(MAP)), settings);
    assertThat(outcome.sites()).map(Fixture::verdict).containsExactly(expected);
    assertThat(outcome.rewritten() != null).isEqualTo(expected.contains(" "));
  }

  @ParameterizedTest
  @CsvSource({"48, release-too-old", "49, kernel lanes", "65, kernel lanes"})
  void takesTheReleaseFromTheClassIfThatIsLater(int version, String expected) {
    byte[] bytes = Fixture.withVersion(Fixture.compile(MAP).get("K"), version);
    assertThat(Fixture.rewrite(bytes, Fixture.forRelease(0)).sites())
        .map(Fixture::verdict)
        .containsExactly(expected);
  }

  @Test
  void leavesACallThatTheTargetCannotLink() {
    byte[] floor =
        Fixture.portable(Fixture.compile(MAP.replace("a[i] / d", "Math.floorDiv(a[i], d)")));
    byte[] ceiling =
        Fixture.edited(
            floor,
            (method, instruction) -> {
              if (instruction instanceof MethodInsnNode call && call.name.equals("floorDiv")) {
                call.name = "ceilDiv";
              }
            });
    assertThat(Fixture.rewrite(ceiling, Fixture.forRelease(17)).sites())
        .map(Fixture::verdict)
        .containsExactly("release-too-old");
    assertThat(Fixture.rewrite(ceiling, Fixture.forRelease(18)).sites())
        .map(Fixture::verdict)
        .containsExactly("kernel lanes");
  }

  @Test
  void aMethodThatSharesItsNameWithTheJdksDivisionIsNoRecursion() {
    byte[] bytes =
        Fixture.portable(
            Fixture.compile(
                MAP.replace(" m(", " floorMod(").replace("a[i] / d", "Math.floorMod(a[i], d)")));
    assertThat(Fixture.rewrite(bytes, Fixture.forRelease(17)).sites())
        .map(Fixture::verdict)
        .containsExactly("kernel lanes");
  }
}
