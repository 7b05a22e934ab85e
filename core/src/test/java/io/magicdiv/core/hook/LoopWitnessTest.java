package io.magicdiv.core.hook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.Fixture;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoopWitnessTest {
  private static final String MEMBERS =
      "int k; long m(long x) { if (x > 3) x++; return x * k + 123456789012L + 1000; } long other() { return 77777777777L; }";

  @ParameterizedTest
  @CsvSource({
    "int k;, int k;, true",
    "int k;, 'String added = \"text\"; int k;', true",
    "return 77, k++; return 77, true",
    "x * k, x + k, false",
    "1000, 1001, false",
    "x++;, x++; else, false",
    "{ if, { k++; if, false",
    "int k;, volatile int k;, false",
    "77777777777L, 123456789012L, false"
  })
  void vouchesOnlyForAMethodThatIsTheSame(String text, String replacement, boolean untouched) {
    String changed = MEMBERS.replace(text, replacement.replace("else", "else x--;"));
    assertThat(
            LoopWitness.untouchedTickets(
                    Fixture.compile(MEMBERS).get("K"), Fixture.compile(changed).get("K"))
                .contains(123456789012L))
        .isEqualTo(untouched);
  }

  @Test
  void patchesTheJdksDispatcherAndNothingElse() throws IOException {
    try (InputStream in =
        ClassLoader.getSystemResourceAsStream("sun/instrument/InstrumentationImpl.class")) {
      assertThat(new String(LoopWitness.patch(in.readAllBytes(), "Onlooker"), ISO_8859_1))
          .contains("Onlooker", "lend", "tell");
    }
    assertThat(LoopWitness.patch(Fixture.compile(MEMBERS).get("K"), "Onlooker")).isNull();
  }
}
