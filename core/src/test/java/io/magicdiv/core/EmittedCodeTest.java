package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Checks what only the emitted instructions, or an exception's message, can show. */
class EmittedCodeTest {
  private static List<AbstractInsnNode> instructions(String body, String target) {
    byte[] original =
        Fixture.portable(
            Fixture.compile(
                "static void m(int[] o, int[] a, byte[] b, int d) { for (int i = 0; i < a.length; i++) "
                    + body
                    + " }"));
    List<AbstractInsnNode> code = new ArrayList<>();
    Fixture.edited(
        Fixture.rewrite(original, Fixture.forTarget(target)).rewritten(),
        (method, instruction) -> code.add(instruction));
    return code;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
"""
          o[i] = (a[i] & 0xFF) % 10;      # 17 AVX2 # multiplyHigh
          o[i] = (a[i] & 0xFF) % 10;      # 9       # multiplyHigh
          o[i] = (a[i] & 0xFF) % 100;     # 17      # ''
          o[i] = a[i] / 1000;             # 17 AVX2 # ''
          o[i] = a[i] / 1000;             # 17      # isDefined
""")
  void hidesMultipliersAndAsksForTheReleaseOnlyWhereNeeded(
      String body, String target, String calls) {
    assertThat(
            instructions(body, target).stream()
                .filter(MethodInsnNode.class::isInstance)
                .map(call -> ((MethodInsnNode) call).name)
                .filter(name -> !name.equals("<init>"))
                .collect(Collectors.joining(" ")))
        .isEqualTo(calls);
  }

  @Test
  void computesASharedValueOnce() {
    assertThat(instructions("o[i] = a[i] / 1000;", "17 AVX2"))
        .filteredOn(instruction -> instruction.getOpcode() == Opcodes.IMUL)
        .hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s += rows[(i & 3) % d].length;",
        "s += rows[(i & 3) / d + 1].length + rows[1 + (i & 1) / d].length + rows[(i & 1) / d].length + rows[i % d].length;",
        "s += i / d + rows[i % d].length;",
        "s += k == null ? rows[i / 9].length : i / k.f;"
      })
  void aNullPointerExceptionReadsAsBefore(String body) {
    Map<String, byte[]> classes =
        Fixture.compile(
            """
            int f;
            static int run(int d) { return new K().m(null, new int[][] {{}, {}, null}, d) + n(null, new int[][] {{}, {}, null}, d); }
            int m(K k, int[][] rows, int d) { int s = 0; for (int i = 0; i < 600; i++) BODY return s; }
            static int n(K k, int[][] rows, int d) { int s = 0; for (int i = 0; i < 600; i++) BODY return s; }
            """
                .replace("BODY", body));
    Outcome outcome = Fixture.rewrite(classes.get("K"), Fixture.forRelease(17));
    String expected =
        Fixture.outcome(Fixture.method(Fixture.load(classes, "K", classes.get("K")), "run"), 7);
    assertThat(outcome.rewritten()).isNotNull();
    assertThat(
            Fixture.outcome(
                Fixture.method(Fixture.load(classes, "K", outcome.rewritten()), "run"), 7))
        .contains("[...]")
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"49, false", "50, false", "50, true", "51, true"})
  void framesAreWrittenIfTheMethodHadThem(int version, boolean hasFrames) {
    ClassWriter writer = new ClassWriter(0);
    String source =
        "static int m(int[] a, int d) { int s = 0; for (int x : a) s += x / d; return s; }";
    new ClassReader(Fixture.compile(source).get("K"))
        .accept(writer, hasFrames ? 0 : ClassReader.SKIP_FRAMES);
    byte[] rewritten =
        Fixture.rewrite(Fixture.withVersion(writer.toByteArray(), version), Fixture.forRelease(17))
            .rewritten();
    List<AbstractInsnNode> code = new ArrayList<>();
    Fixture.edited(rewritten, (method, instruction) -> code.add(instruction));
    assertThat(code.stream().anyMatch(FrameNode.class::isInstance)).isEqualTo(hasFrames);
    assertThat(
            Fixture.outcome(
                Fixture.method(Fixture.load(Map.of(), "K", rewritten), "m"),
                IntStream.range(0, 700).toArray(),
                7))
        .isEqualTo("34650");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "new StringBuilder(Integer.divideUnsigned(x, 7))",
        "x > 0 ? new StringBuilder(x > 9 ? Integer.divideUnsigned(x, 7) : 1) : null"
      })
  void anObjectThatIsNotConstructedYetMayLieUnderASite(String expression) {
    Map<String, byte[]> classes =
        Fixture.compile("static int m(int x) { return (" + expression + ").capacity(); }");
    byte[] rewritten = Fixture.rewrite(classes.get("K"), Fixture.forRelease(17)).rewritten();
    assertThat(Fixture.outcome(Fixture.method(Fixture.load(classes, "K", rewritten), "m"), 70))
        .isEqualTo("10");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "case 1: case 2: case 3: s++; default: LOOP",
        "default: s++; case 1: case 2: case 3: LOOP",
        "case 1: case 900: s++; default: LOOP",
        "default: s++; case 1: case 900: LOOP"
      })
  void aSwitchMayJumpStraightToALoop(String cases) {
    String body =
        cases.replace("LOOP", "while (i < 700) s += Integer.remainderUnsigned(i++, d) + i / d;");
    Map<String, byte[]> classes =
        Fixture.compile(
            "static int m(int k, int d) { int s = 0, i = 0; switch (k) { "
                + body
                + " } return s; }");
    Method original = Fixture.method(Fixture.load(classes, "K", classes.get("K")), "m");
    Method rewritten =
        Fixture.method(
            Fixture.load(
                classes,
                "K",
                Fixture.rewrite(classes.get("K"), Fixture.forRelease(17)).rewritten()),
            "m");
    for (int k = 0; k < 3; k++) {
      assertThat(Fixture.outcome(rewritten, k, 7)).isEqualTo(Fixture.outcome(original, k, 7));
    }
  }

  @Test
  void codeForAnyJvmCallsOnlyWhatAndroidHas() {
    assertThat(instructions("o[i] = (int) Long.divideUnsigned(a[i], d) + a[i] / 1000;", "25"))
        .filteredOn(MethodInsnNode.class::isInstance)
        .map(call -> ((MethodInsnNode) call).name)
        .contains("multiplyHigh")
        .isSubsetOf(
            "<init>",
            "divideUnsigned",
            "multiplyHigh",
            "numberOfLeadingZeros",
            "numberOfTrailingZeros");
  }

  @Test
  void theCharacterThatStandsForTheReleaseCameWithJdk20() {
    assertThat(Character.isDefined((char) 0x0CF3)).isEqualTo(Runtime.version().feature() >= 20);
  }
}
