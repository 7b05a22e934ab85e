package io.magicdiv.offline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JavaReleaseTest {
  @ParameterizedTest
  @CsvSource({"8, 8", "1.8, 8", "1.5, 5", "17, 17", "25, 25"})
  void readsBothSpellings(String text, int release) {
    assertThat(JavaRelease.parse(text)).isEqualTo(release);
  }

  @ParameterizedTest
  @ValueSource(strings = {"170", "0", "-8", "1.17", "1.", "17.0.2", "latest", ""})
  void refusesTheRest(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> JavaRelease.parse(text))
        .withMessageStartingWith("'" + text + "' is not a Java release");
  }
}
