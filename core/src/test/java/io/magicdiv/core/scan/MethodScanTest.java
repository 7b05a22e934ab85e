package io.magicdiv.core.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.Fixture;
import io.magicdiv.core.Pins;
import io.magicdiv.core.c2.SharedTerms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** The agent acts on the scan alone as a class loads. The cases are in {@code scans.txt}. */
class MethodScanTest {
  private static final String MEMBERS =
      """
      int f; long g; byte small; int[] t; volatile int vf; double real; K next;
      static int sd; static int[] st; static final int FIXED = Integer.getInteger("d", 7);
      static int id(int x) { return x; }
      %s int m(int[] a, int[] o, int n, int d, long ld, int s, int[][] rows) { %s return 0; }
      """;

  @Test
  void findsWhatEachMethodHolds() throws Exception {
    Pins.check(
        "scans.txt",
        source -> {
          String body =
              source.replace("STATIC ", "").replace("UNIT", "java.util.concurrent.TimeUnit");
          ClassScan scan =
              ClassScan.of(
                  Fixture.compile(
                          MEMBERS.formatted(source.startsWith("STATIC ") ? "static" : "", body))
                      .get("K"));
          MethodScan method = scan.methods().isEmpty() ? MethodScan.NO_CODE : scan.methods().get(2);
          assertThat(
                  List.of(
                      scan.divides(),
                      scan.isWorthRecording(),
                      scan.mayCallHooks(),
                      scan.needsAnalysis(true),
                      scan.needsAnalysis(false)))
              .containsExactly(
                  method.divides(),
                  method.isWorthRecording(),
                  method.mayCallHooks(),
                  method.needsAnalysis(true),
                  method.needsAnalysis(false));
          List<String> lines = new ArrayList<>(List.of(describe(method)));
          method.loops().forEach(loop -> lines.add(describe(loop)));
          method.spans().stream()
              .map(LoopSpan::obstacle)
              .filter(cause -> !cause.isEmpty())
              .forEach(lines::add);
          return lines;
        });
  }

  private static String describe(MethodScan method) throws MalformedClassException {
    StringJoiner facts = new StringJoiner(", ").add(method.divisions() + " in all");
    List<String> names = List.of("variable", "table", "product", "quoted", "beside");
    List<BitSet> sets =
        List.of(
            method.byVariables(),
            method.tableIndexes(),
            method.modularProducts(),
            method.mayBeQuoted(),
            SharedTerms.divisionsBeside(method));
    IntStream.range(0, sets.size())
        .filter(kind -> !sets.get(kind).isEmpty())
        .forEach(kind -> facts.add(names.get(kind) + " " + sets.get(kind)));
    return facts
        + (method.promising() ? ", promising" : "")
        + (method.isWorthRecording() ? ", recorded" : "")
        + (method.convertsUnits() ? ", converts" : "")
        + (method.mayConvertOften() ? " often" : "")
        + (method.quotedSlots() > 0 ? ", " + method.quotedSlots() + " quoted slots" : "")
        + (method.switches() > 0 ? ", " + method.switches() + " switches" : "");
  }

  /** The trips are estimated for a call whose arguments are 100, 200, 400 and so on. */
  private static String describe(LoopOutline loop) {
    return "loop at %d/%d with %d from %d, passes %s of %d, carries %s, %d trips"
        .formatted(
            loop.entryOffset(),
            loop.headerInstruction(),
            loop.divisions(),
            loop.firstDivision(),
            loop.arguments().stream()
                .filter(Objects::nonNull)
                .map(
                    argument ->
                        argument.field().isEmpty()
                            ? argument.slot() + argument.descriptor()
                            : argument.field())
                .toList(),
            loop.passed().size(),
            loop.carried(),
            Math.abs(
                IntStream.range(0, LoopOutline.FIRST_LONG)
                        .map(position -> loop.tripWeights().get(position) * (100 << position))
                        .sum()
                    + loop.tripWeights().get(LoopOutline.ARGUMENTS)));
  }

  @Test
  void aLoopMayBeEnteredByAJumpToItsTest() throws MalformedClassException {
    assertThat(loopsAfter(code -> {}, Opcodes.ACC_STATIC))
        .map(MethodScanTest::describe)
        .containsExactly(
            "loop at 0/9 with 1 from 0, passes [0[, 1I, 2I] of 7, carries [5], 3100 trips");
  }

  @ParameterizedTest
  @ValueSource(ints = {Opcodes.RETURN, Opcodes.IRETURN, Opcodes.ATHROW})
  void aLoopThatNothingFallsIntoHasNoPlaceForTheCall(int last) throws MalformedClassException {
    assertThat(loopsAfter(code -> code.visitInsn(last), Opcodes.ACC_STATIC)).isEmpty();
    assertThat(loopsAfter(code -> code.visitInsn(Opcodes.NOP), Opcodes.ACC_STATIC)).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {Opcodes.ISTORE, Opcodes.ASTORE})
  void aMethodThatOverwritesThisHasNoOutlines(int store) throws MalformedClassException {
    for (int slot : new int[] {0, 3, 300}) {
      assertThat(
              loopsAfter(
                  code -> {
                    code.visitVarInsn(store, slot);
                    code.visitInsn(Opcodes.NOP);
                  },
                  0))
          .hasSize(slot == 0 ? 0 : 1);
    }
  }

  /**
   * Scans {@code while (i < a.length) a[i++] /= d}, with the test at the bottom as Eclipse's
   * compiler has it.
   */
  private static List<LoopOutline> loopsAfter(Consumer<MethodVisitor> prelude, int access)
      throws MalformedClassException {
    ClassWriter type = new ClassWriter(0);
    type.visit(Opcodes.V1_5, 0, "K", null, "java/lang/Object", null);
    MethodVisitor code = type.visitMethod(access, "m", "([III)V", null, null);
    Label top = new Label();
    Label test = new Label();
    prelude.accept(code);
    code.visitJumpInsn(Opcodes.GOTO, test);
    code.visitLabel(top);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitVarInsn(Opcodes.ILOAD, 1);
    code.visitInsn(Opcodes.DUP2);
    code.visitInsn(Opcodes.IALOAD);
    code.visitVarInsn(Opcodes.ILOAD, 2);
    code.visitInsn(Opcodes.IDIV);
    code.visitInsn(Opcodes.IASTORE);
    code.visitIincInsn(1, 1);
    code.visitLabel(test);
    code.visitVarInsn(Opcodes.ILOAD, 1);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitInsn(Opcodes.ARRAYLENGTH);
    code.visitJumpInsn(Opcodes.IF_ICMPLT, top);
    code.visitInsn(Opcodes.RETURN);
    code.visitMaxs(4, 301);
    return ClassScan.of(type.toByteArray()).methods().get(0).loops();
  }
}
