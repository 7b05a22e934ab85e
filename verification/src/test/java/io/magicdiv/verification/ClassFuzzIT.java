package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.magicdiv.core.Rewriter;
import io.magicdiv.core.Settings;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("fuzz")
class ClassFuzzIT {
  static Stream<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (String name : List.of("math/BitSieve", "util/zip/Adler32", "time/Period")) {
      try (InputStream in = Object.class.getResourceAsStream("/java/" + name + ".class")) {
        seeds.add(in.readAllBytes());
      }
    }
    try (InputStream in = ClassFuzzIT.class.getResourceAsStream("ClassFuzzIT$Loops.class")) {
      seeds.add(in.readAllBytes());
    }
    return seeds.stream();
  }

  /** A seed that gets a kernel and a hoisted site. */
  static final class Loops {
    static long run(int[] a, long[] b, int d) {
      long sum = 0;
      for (int i = 0; i < a.length; i++) {
        a[i] = a[i] > 9 ? a[i] / d : a[i] % 7;
      }
      for (int i = 0; i < a.length; i++) {
        a[i] /= d;
      }
      for (long value : b) {
        sum += Long.bitCount(value % d);
      }
      return sum;
    }
  }

  @MethodSource("seeds")
  @Timeout(30)
  @FuzzTest(maxDuration = "60s")
  void theRewriterChangesAClassOrSaysWhyNot(byte[] bytes) {
    try {
      byte[] rewritten =
          new Rewriter(Settings.of(Target.hotSpot(21, Architecture.X86_64)))
              .rewrite(bytes)
              .rewritten();
      assertThat(rewritten == null || ClassScan.of(rewritten).marked()).isTrue();
    } catch (MalformedClassException e) {
      assertThat(e.getMessage()).isNotBlank();
    }
  }
}
