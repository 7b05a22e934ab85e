package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operands;
import io.magicdiv.core.hook.SiteCode;
import io.magicdiv.core.target.Target;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.Type;

/** The sequences that live sites race, as the classes that the agent defines. */
public class SiteSequenceTest {
  private static final Target JVM =
      Fixture.forTarget(Runtime.version().feature() + " AVX2").target();

  /** Stands in for the agent's. */
  public abstract static class Divider {
    public abstract long refusal(long d);

    public abstract long first(long d);

    public abstract long second(long d);

    public abstract long third(long d);

    public abstract long divide(long x, long d, long first, long second, long third);
  }

  private static Divider load(SiteSequence sequence) {
    return Fixture.instance(Divider.class, sequence.write(Type.getInternalName(Divider.class)));
  }

  static IntStream operations() {
    return IntStream.range(0, 16);
  }

  @ParameterizedTest
  @MethodSource("operations")
  void eachIsRightForEveryDivisorThatItAccepts(int operation) {
    SiteCode code = new SiteCode(operation);
    NumberType type = code.division().type();
    for (SiteSequence sequence : SiteSequence.all(code, JVM)) {
      Divider by = load(sequence);
      int accepted = 0;
      for (long d : Operands.boundaries(type)) {
        accepted += by.refusal(d) == 0 ? 1 : 0;
        for (long x : Operands.boundaries(type)) {
          if (by.refusal(d) == 0 && (x >= 0 || sequence.takesNegatives())) {
            assertThat(by.divide(x, d, by.first(d), by.second(d), by.third(d)))
                .as("%s: %d by %d", sequence.id(), x, d)
                .isEqualTo(TestHooks.divide(x, d, operation));
          }
        }
      }
      assertThat(by.refusal(0)).isNotZero();
      assertThat(accepted).isGreaterThan(3);
    }
  }

  @ParameterizedTest
  @MethodSource("operations")
  void aConstantGetsOneThatAcceptsItAndThatCheckModeRuns(int operation) {
    SiteCode code = new SiteCode(operation);
    for (long divisor : new long[] {1, 3, 64, 1_000, 3_600_000, Integer.MAX_VALUE}) {
      for (boolean sawNegative : new boolean[] {false, true}) {
        SiteSequence sequence = SiteSequence.forConstant(code, divisor, sawNegative, JVM);
        assertThat(load(sequence).refusal(divisor)).isZero();
        assertThat(sequence.takesNegatives() || !sawNegative).isTrue();
        assertThat(SiteSequence.all(code, JVM)).map(SiteSequence::id).contains(sequence.id());
      }
    }
  }

  /**
   * The codes 0, 1 and 3 are {@code /}, {@code %} and floorMod on {@code int}; 8 more makes them
   * {@code long}.
   */
  @ParameterizedTest
  @CsvSource({
    "17 AVX2, 0, 1000, wide",
    "25 AVX512, 0, 1000, jit-constant",
    "17 AVX2, 1, 1000, wide-direct",
    "17 AVX2, 3, 1024, shift",
    "17 AVX2, 8, 65535, jit-constant",
    "17 AVX2, 8, 65537, complement",
    "17 AVX2, 11, 7, complement"
  })
  void choosesForAConstant(String target, int code, long divisor, String name) {
    assertThat(
            SiteSequence.forConstant(
                    new SiteCode(code), divisor, false, Fixture.forTarget(target).target())
                .sequence()
                .name())
        .isEqualTo(name);
  }

  /** 64 more puts a site in a plain loop, and 128 beside a reduction. */
  @ParameterizedTest
  @CsvSource({
    "17, 0, 16, true",
    "17, 0, 7, false",
    "17, 3, 8, true",
    "20, 0, 7, true",
    "21, 3, 7, true",
    "21, 8, 7, false",
    "21, 8, 16, true",
    "21, 128, 7, true",
    "21, 64, 16, false",
    "22, 0, 16, false"
  })
  void needsAGuardIfC2CouldVectoriseItAndAbort(
      int release, int code, long divisor, boolean needed) {
    Target target = Fixture.forTarget(release + " AVX2").target();
    assertThat(
            SiteSequence.forConstant(new SiteCode(code), divisor, true, target).needsGuard(target))
        .isEqualTo(needed);
  }

  @Test
  void theGuardsValueIsZero() {
    Divider guard =
        Fixture.instance(
            Divider.class, SiteSequence.writeGuard(Type.getInternalName(Divider.class)));
    for (long x : Operands.boundaries(NumberType.LONG)) {
      assertThat(guard.divide(x, 7, 0, 0, 0)).isZero();
    }
  }
}
