package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operands;
import java.lang.reflect.Method;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SmallElementsTest {
  @ParameterizedTest
  @ValueSource(strings = {"byte", "short"})
  void everyElementIsDividedAsBefore(String type) {
    Map<String, byte[]> classes =
        Fixture.compile(
            """
            static void divide(T[] a, int d) { for (int i = 0; i < a.length; i++) a[i] /= d; }
            static int run(int d) {
              T[] a = new T[65536];
              for (int i = 0; i < a.length; i++) a[i] = (T) i;
              divide(a, d);
              return java.util.Arrays.hashCode(a);
            }
            """
                .replace("T", type));
    Outcome outcome = Fixture.rewrite(Fixture.portable(classes), Fixture.forRelease(21));
    assertThat(outcome.sites()).map(Fixture::verdict).containsExactly("kernel float-reciprocal");
    Method original = Fixture.method(Fixture.load(classes, "K", classes.get("K")), "run");
    Method rewritten = Fixture.method(Fixture.load(classes, "K", outcome.rewritten()), "run");
    for (long d : Operands.boundaries(NumberType.INT)) {
      assertThat(Fixture.outcome(rewritten, (int) d))
          .as("by %d", d)
          .isEqualTo(Fixture.outcome(original, (int) d));
    }
  }
}
