package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.scan.MalformedClassException;
import java.util.Map;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;

class RewriterTest {
  private static final String LOOP =
      "static int m(int[] a, int d) { int s = 0; for (int x : a)\ns = s * 31 + x / d; return s; }";
  private static final Settings CHECKED =
      new Settings(Fixture.forRelease(17).target(), Profile.empty(), true);

  @Test
  void givesTheSameBytesEachTimeAndLeavesItsOwnOutputAlone() {
    byte[] original = Fixture.compile(LOOP).get("K");
    byte[] once = Fixture.rewrite(original, Fixture.forRelease(17)).rewritten();
    assertThat(Fixture.rewrite(original, Fixture.forRelease(17)).rewritten()).isEqualTo(once);
    Outcome twice = Fixture.rewrite(once, Fixture.forRelease(17));
    assertThat(twice.rewritten()).isNull();
    assertThat(twice.sites()).map(Fixture::verdict).containsOnly("already-rewritten");
  }

  @Test
  void reportsWhereEachSiteIs() {
    SiteReport site =
        Fixture.rewrite(Fixture.compile(LOOP).get("K"), Fixture.forRelease(17)).sites().get(0);
    assertThat(site.place()).isEqualTo("K.m:2");
    assertThat(site.key().descriptor()).isEqualTo("([II)I");
    assertThat(site.operation()).isEqualTo("int /");
  }

  @Test
  void checkModeCatchesAPlantedWrongConstant() {
    Map<String, byte[]> classes = Fixture.compile(LOOP);
    byte[] checked = Fixture.rewrite(classes.get("K"), CHECKED).rewritten();
    int[] values = {5, 2_000_000_000};
    assertThat(Fixture.outcome(Fixture.method(Fixture.load(classes, "K", checked), "m"), values, 7))
        .isEqualTo("285714285");
    byte[] planted =
        Fixture.edited(
            checked,
            (method, instruction) -> {
              if (instruction instanceof LdcInsnNode ldc && ldc.cst.equals(1L << 31)) {
                ldc.cst = (1L << 31) + 99;
              }
            });
    assertThat(Fixture.outcome(Fixture.method(Fixture.load(classes, "K", planted), "m"), values, 7))
        .isEqualTo(
            "java.lang.AssertionError: magicdiv check failed at K.m:2: int / of 2000000000 by 7 at [K.m(K.java:2)]");
  }

  @ParameterizedTest
  @CsvSource({"10, hoisted wide", "1960, method-too-large", "2100, method-too-large"})
  void neverMakesAMethodTooLongToCompile(int padding, String expected) {
    String large =
        LOOP.replace(" m(", " large(")
            .replace("int s = 0;", "int s = 0;" + "s = s ^ d;".repeat(padding));
    Outcome outcome =
        Fixture.rewrite(Fixture.compile(large + LOOP).get("K"), Fixture.forRelease(17));
    assertThat(outcome.sites()).map(Fixture::verdict).containsExactly(expected, "hoisted wide");
  }

  @ParameterizedTest
  @CsvSource({
    "10, true, hoisted wide",
    "60, true, inlining-limit",
    "60, false, inlining-limit",
    "80, true, hoisted wide"
  })
  void keepsAMethodWithAFastPathInlinable(int padding, boolean fastPath, String expected) {
    String start =
        "int s = 0;" + (fastPath ? "if (d == 1) return 0;" : "") + "s = s ^ d;".repeat(padding);
    Outcome outcome =
        Fixture.rewrite(
            Fixture.compile(LOOP.replace("int s = 0;", start)).get("K"), Fixture.forRelease(17));
    assertThat(outcome.sites()).map(Fixture::verdict).containsExactly(expected);
  }

  @Test
  void leavesAClassWhoseConstantPoolIsFull() {
    ClassReader reader = new ClassReader(Fixture.compile(LOOP).get("K"));
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(writer, 0);
    int filler = 100_000;
    while (writer.newConst(filler) < 65_533) {
      filler++;
    }
    Outcome outcome = Fixture.rewrite(writer.toByteArray(), Fixture.forRelease(17));
    assertThat(outcome.rewritten()).isNull();
    assertThat(outcome.sites()).map(Fixture::verdict).containsExactly("constant-pool-full");
  }

  @Test
  void leavesAMethodWithEverySlotTaken() {
    byte[] bytes =
        Fixture.edited(
            Fixture.compile(LOOP).get("K"), (method, instruction) -> method.maxLocals = 65_535);
    assertThat(Fixture.rewrite(bytes, Fixture.forRelease(17)).sites())
        .map(Fixture::verdict)
        .containsExactly("over-budget");
  }

  @Test
  void refusesCodeThatTheVerifierWould() {
    byte[] bytes =
        Fixture.edited(
            Fixture.compile(LOOP).get("K"),
            (method, instruction) -> {
              if (instruction.getOpcode() == Opcodes.IMUL) {
                method.instructions.set(instruction, new InsnNode(Opcodes.LMUL));
              }
            });
    assertMalformed(bytes).hasMessageContaining("invalid code in m");
  }

  @ParameterizedTest
  @ValueSource(ints = {Opcodes.ICONST_1, Opcodes.ICONST_2, Opcodes.ICONST_3})
  void refusesPathsThatMeetWithStacksOfDifferentHeights(int pushedTwice) {
    String source =
        "static int m(int x, int d) { while (x > 9) if (x > 50) x = 3; else x = (x > 19 ? 1 : 2) + x / d; return x; }";
    byte[] bytes =
        Fixture.edited(
            Fixture.compile(source).get("K"),
            (method, instruction) -> {
              if (instruction.getOpcode() == pushedTwice) {
                method.instructions.insert(instruction, new InsnNode(pushedTwice));
                method.maxStack++;
              }
            });
    assertMalformed(bytes)
        .hasMessage("invalid code in m: two paths meet with stacks of different heights");
  }

  @Test
  void refusesAVoidParameter() {
    byte[] bytes =
        Fixture.edited(
            Fixture.compile(LOOP).get("K"),
            (method, instruction) ->
                method.desc = method.name.equals("m") ? "([IIV)I" : method.desc);
    assertMalformed(bytes).hasMessage("invalid code in m: a parameter is void");
  }

  @Test
  void addsAtMostADozenSlotsForOneSite() {
    byte[] original = Fixture.compile(LOOP).get("K");
    int[] locals = new int[2];
    Fixture.edited(original, (method, instruction) -> locals[0] = method.maxLocals);
    Fixture.edited(
        Fixture.rewrite(original, Fixture.forRelease(17)).rewritten(),
        (method, instruction) -> locals[1] = method.maxLocals);
    assertThat(locals[1] - locals[0]).isBetween(1, 12);
  }

  private static AbstractThrowableAssert<?, ?> assertMalformed(byte[] bytes) {
    return assertThatThrownBy(() -> new Rewriter(Fixture.forRelease(17)).rewrite(bytes))
        .isInstanceOf(MalformedClassException.class);
  }
}
