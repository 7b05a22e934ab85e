package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.c2.ScalarGuard;
import io.magicdiv.core.c2.SharedTerms;
import io.magicdiv.core.c2.Surroundings;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operands;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

class ScalarGuardTest {
  private static final String METHOD =
      "static int m(int[] a, int[] o, long[] la, int d, int s, int t) { for (int i = 0; i < a.length; i += 2) { %s } return s + t; }";

  @ParameterizedTest
  @EnumSource(Surroundings.class)
  void alwaysHolds(Surroundings surroundings) {
    ScalarGuard guard =
        new ScalarGuard(Fixture.forRelease(21).target(), Rounding.TRUNCATE, surroundings);
    for (long x : Operands.boundaries(NumberType.LONG)) {
      for (long d = -9; d < 9; d++) {
        assertThat(guard.zero(Expr.ofLong(x), Expr.ofLong(x + d))).isEqualTo(Expr.ofInt(0));
        assertThat(guard.zero(Expr.ofLong(x + d), Expr.ofLong(x))).isEqualTo(Expr.ofInt(0));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"UNKNOWN, true", "BESIDE_REDUCTION, false"})
  void vanishesForAKnownDivisorUnlessBesideAReduction(Surroundings surroundings, boolean vanishes) {
    Expr zero =
        new ScalarGuard(Fixture.forRelease(21).target(), Rounding.TRUNCATE, surroundings)
            .zero(Expr.input("x", NumberType.INT), Expr.ofInt(7));
    // C2 removes an "and" with zero.
    assertThat(zero.operator()).isEqualTo(Operator.AND);
    assertThat(zero.operands().contains(Expr.ofInt(0))).isEqualTo(vanishes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      o[i] = a[i] / d; s += a[i];       # 2
      s += a[i] / d; t |= a[i];         # 2
      s += (int) (la[i] / d); t ^= s;   # 1
      s += a[i] / d;                    # 0
      o[i] = a[i] / d; s++;             # 0
      o[i] = a[i] / d; a[i] = 0;        # 0
      """)
  void hoistedArmsGetOneOnlyBesideAReductionAndAnotherResult(String body, int guards) {
    byte[] bytes = Fixture.portable(Fixture.compile(METHOD.formatted(body)));
    Outcome old = Fixture.rewrite(bytes, Fixture.forRelease(21));
    assertThat(old.sites())
        .map(Fixture::verdict)
        .allMatch(verdict -> verdict.startsWith("hoisted"));
    assertThat(jumps(old) - jumps(Fixture.rewrite(bytes, Fixture.forRelease(22))))
        .isEqualTo(guards);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      o[i] = a[i] / 7; s += a[i];  # 21 AVX2 # true  # false
      o[i] = a[i] / 7; s += a[i];  # 22 AVX2 # true  # true
      s ^= a[i] / 7; t += a[i];    # 17 AVX2 # true  # false
      o[i] = a[i] / d; s += a[i];  # 21 AVX2 # true  # true
      s += a[i] / 7;               # 21 AVX2 # false # true
      o[i] = a[i] / 7; a[i] = s++; # 21 AVX2 # false # true
      """)
  void aLoopThatNothingKeepsScalarGetsNoCall(
      String body, String target, boolean mayShareTerm, boolean called)
      throws MalformedClassException {
    byte[] bytes = Fixture.portable(Fixture.compile(METHOD.formatted(body)));
    assertThat(SharedTerms.divisionsBeside(ClassScan.of(bytes).methods().get(1)).get(0))
        .isEqualTo(mayShareTerm);
    Outcome outcome = Fixture.rewriteWithHooks(bytes, Fixture.forTarget(target));
    TestHooks.reset();
    assertThat(
            outcome.rewritten() != null
                && instructions(outcome).stream()
                    .anyMatch(
                        found ->
                            found instanceof MethodInsnNode call
                                && call.name.matches("enter|carry")))
        .isEqualTo(called);
  }

  private static long jumps(Outcome outcome) {
    return instructions(outcome).stream().filter(JumpInsnNode.class::isInstance).count();
  }

  private static List<AbstractInsnNode> instructions(Outcome outcome) {
    List<AbstractInsnNode> all = new ArrayList<>();
    Fixture.edited(outcome.rewritten(), (method, instruction) -> all.add(instruction));
    return all;
  }
}
