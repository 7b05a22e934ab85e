package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operands;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** What a class gets as it loads under the agent. */
class LiveSitesTest {
  private static Outcome rewrite(byte[] bytes, String... refused) throws MalformedClassException {
    return new Rewriter(Fixture.forRelease(Runtime.version().feature()))
        .rewrite(bytes, ClassScan.of(bytes), new TestHost(refused), true);
  }

  static Stream<String> operations() {
    return DifferentialTest.families()
        .flatMap(
            family ->
                Stream.of(family.quotient(), family.remainder())
                    .map(
                        form ->
                            form.replace("$1", "(" + family.type() + ") x")
                                .replace("$2", "(" + family.divisorType() + ") d")));
  }

  @ParameterizedTest
  @MethodSource("operations")
  void everyOperationGivesTheSameResultsAndThrowsAsBefore(String operation)
      throws MalformedClassException {
    Map<String, byte[]> classes =
        Fixture.compile("static long m(long x, long d) {\n return 1 + " + operation + "; }");
    Outcome outcome = rewrite(Fixture.withVersion(classes.get("K"), Opcodes.V1_5));
    assertThat(outcome.sites()).map(Fixture::verdict).containsExactly("live learned");
    Method original = Fixture.method(Fixture.load(classes, "K", classes.get("K")), "m");
    Method live = Fixture.method(Fixture.load(classes, "K", outcome.rewritten()), "m");
    for (long d : List.of(0L, 1L, -7L, 64L, 641L, (long) Integer.MAX_VALUE, 86_400_000_001L)) {
      for (long x : Operands.boundaries(NumberType.LONG)) {
        assertThat(Fixture.outcome(live, x, d))
            .as("%d by %d", x, d)
            .isEqualTo(Fixture.outcome(original, x, d));
      }
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      return x / d;                                            # live learned
      return x / (x > 0 ? d : 7);                              # live learned
      return x / FIXED;                                        # jit-handles-literal
      return Integer.divideUnsigned(x, FIXED);                 # live learned
      return x / 7;                                            # jit-handles-literal
      return rows[x / d].length;                               # live learned
      return rows[Math.floorDiv(x, d)].length;                 # null-message
      return rows[x % d].length;                               # live learned
      int at = Math.floorMod(x, d); return rows[at].length;    # live learned
      int at = x % d; at = 1; return rows[at].length;          # live learned
      return (int) ((long) x * x % d);                         # live learned
      return (int) (((long) x * x + 1) % d);                   # live learned
      return (int) ((long) x * x / d);                         # live learned
      while (x > 9) x /= d; return x;                          # live learned
          return x < 9 ? x : m(x / d, d, rows);                    # recursive-method
      for (int i = 0; i < 99; i++) rows[0][i] = x / d; return x; # live learned
      PADDING(6) return x / d;                                 # live learned
      PADDING(7) return x / d;                                 # inlining-limit
      PADDING(8) return x / d;                                 # live learned
      PADDING(80) return x / d;                                # inlining-limit
      PADDING(79) return x / d;                                # live learned
      PADDING(1999) return x / d;                              # method-too-large
      """)
  void makesASiteLiveOrSaysWhyNot(String body, String expected) throws MalformedClassException {
    String code =
        Pattern.compile("PADDING.(\\d+).")
            .matcher(body)
            .replaceAll(count -> "x ^= d;".repeat(Integer.parseInt(count.group(1))));
    byte[] bytes =
        Fixture.compile(
                "static final int FIXED = Integer.getInteger(\"d\", 7); static int m(int x, int d, int[][] rows) { "
                    + code
                    + " }")
            .get("K");
    Outcome outcome = rewrite(bytes);
    assertThat(outcome.sites()).map(Fixture::verdict).containsExactly(expected);
    assertThat(outcome.rewritten() != null).isEqualTo(expected.startsWith("live"));
    assertThat(
            Fixture.rewrite(bytes, Fixture.forRelease(17)).sites().get(0).liveNumber()
                == SiteReport.UNDER_AGENT)
        .isEqualTo(expected.startsWith("live"));
  }

  /** C1 gives a frame a word for each slot of the stack. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
    n /= d;                                                           # 61 # 3
    x /= x;                                                           # 61 # 5
    x = Math.floorDiv(x, d);                                          # 61 # 4
    for (int i = 0; i < n; i++) a[i] /= d;                            # 61 # 11
    for (int i = 0; i < n; i++) a[i] /= d;                            # 50 # 15
    for (int i = 0; i < n; i++) a[i] /= d; x = x > 0 ? 1 : 2;         # 61 # 13
    int p = 1, q = 2; for (int i = 0; i < n; i++) a[i + p + q] /= d;  # 61 # 21
    """)
  void theStackGrowsNoMoreThanItMust(String body, int version, int maxStack)
      throws MalformedClassException {
    ClassNode type = new ClassNode();
    new ClassReader(
            rewrite(
                    Fixture.withVersion(
                        Fixture.compile(
                                "static void m(int[] a, int n, int d, long x) { " + body + " }")
                            .get("K"),
                        version))
                .rewritten())
        .accept(type, 0);
    TestHooks.reset();
    assertThat(type.methods.get(1).maxStack).isEqualTo(maxStack);
  }

  @Test
  void sitesAndLoopsShareTheRoomThatAMethodHas() throws MalformedClassException {
    String loop = "for (int i = 0; i < n; i++) a[i] /= d;";
    for (int padding = 56; padding < 72; padding++) {
      byte[] bytes =
          Fixture.compile(
                  "static void m(int[] a, int n, int d) { %s %s %s switch (n) { case 1: } } int half(int x) { return x / 2; }"
                      .formatted(loop, loop, "n ^= d;".repeat(padding)))
              .get("K");
      byte[] rewritten = Objects.requireNonNullElse(rewrite(bytes).rewritten(), bytes);
      int before = ClassScan.of(bytes).methods().get(1).codeLength();
      // A division by a literal keeps the class among those that the scan reads whole.
      assertThat(ClassScan.of(rewritten).methods().get(1).codeLength())
          .isBetween(before > 325 ? before + 1 : Math.max(before, 290), before > 325 ? 8_000 : 325);
    }
    TestHooks.reset();
  }

  @Test
  void aSitesCodeSaysWhetherItsLoopMayShareATerm() throws MalformedClassException {
    List<Object> constants = new ArrayList<>();
    Fixture.edited(
        rewrite(
                Fixture.compile(
                        "static int m(int[] a, int s, int d) { s /= d; for (int i = 0; i < 9; i++) s += a[i] /= d; for (int x : a) s += x / d; return s / d; }")
                    .get("K"))
            .rewritten(),
        (method, instruction) ->
            constants.add(
                instruction instanceof LdcInsnNode push
                    ? push.cst
                    : instruction instanceof IntInsnNode push && push.getOpcode() == Opcodes.SIPUSH
                        ? (Object) push.operand
                        : null));
    TestHooks.reset();
    assertThat(constants)
        .filteredOn(Integer.class::isInstance)
        .containsExactly(1 << 8, 128 | 2 << 8, 64 | 3 << 8, 4 << 8);
  }

  @Test
  void aNullPointerExceptionDoesNotQuoteTheHook() throws MalformedClassException {
    Map<String, byte[]> classes =
        Fixture.compile(
            "static int m(int x, int d) { int[][] rows = {null}; return rows[x / d].length; }");
    assertThat(
            Fixture.outcome(
                Fixture.method(
                    Fixture.load(classes, "K", rewrite(classes.get("K")).rewritten()), "m"),
                1,
                7))
        .contains("[...]");
  }

  @Test
  void leavesWhatTheLoaderCouldNotLink() throws MalformedClassException {
    byte[] bytes =
        Fixture.compile(
                "static void m(long[] a, long d) { for (int i = 0; i < a.length; i++) a[i] /= d; }")
            .get("K");
    Outcome refused = rewrite(bytes, Type.getInternalName(TestHooks.class));
    assertThat(refused.sites()).map(Fixture::verdict).containsExactly("loader-refuses");
    assertThat(refused.rewritten()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "try { LOOP } finally { a = null; } # true",
        "synchronized (a) { LOOP } # true",
        "try { i = a[0]; } catch (RuntimeException e) { i = 0; } LOOP # false"
      })
  void aLoopsHookHasTheLoopsHandlers(String body, boolean isCovered)
      throws MalformedClassException {
    String method =
        "static void m(int[] a, int i, int d) { %s }"
            .formatted(body.replace("LOOP", "while (i < a.length) a[i++] /= d;"));
    List<Boolean> covered = new ArrayList<>();
    Fixture.edited(
        rewrite(Fixture.compile(method).get("K")).rewritten(),
        (node, instruction) -> {
          if (instruction instanceof MethodInsnNode call && call.owner.endsWith("TestHooks")) {
            InsnList code = node.instructions;
            covered.add(
                node.tryCatchBlocks.stream()
                    .anyMatch(
                        range ->
                            code.indexOf(range.start) < code.indexOf(call)
                                && code.indexOf(call) < code.indexOf(range.end)));
          }
        });
    TestHooks.reset();
    assertThat(covered).containsExactly(isCovered, isCovered);
  }
}
