package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.magicdiv.core.classfile.ClassScan;
import io.magicdiv.core.classfile.MalformedClassException;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("fuzz")
class ClassFuzzIT {
  static Stream<byte[]> seeds() throws IOException {
    try (InputStream in = Object.class.getResourceAsStream("/java/math/BitSieve.class")) {
      return Stream.of(in.readAllBytes());
    }
  }

  @MethodSource("seeds")
  @Timeout(30)
  @FuzzTest(maxDuration = "60s")
  void thePreScanReadsAClassOrSaysWhyNot(byte[] bytes) {
    try {
      ClassScan scan = ClassScan.of(bytes);
      assertThat(scan.methodsThatDivide(false).length()).isLessThanOrEqualTo(scan.methods().size());
      assertThat(scan.isTooNew() || ClassScan.nameOf(bytes) != null).isTrue();
    } catch (MalformedClassException e) {
      assertThat(e.getMessage()).isNotBlank();
    }
  }
}
