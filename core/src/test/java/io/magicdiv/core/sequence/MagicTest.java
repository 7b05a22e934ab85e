package io.magicdiv.core.sequence;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operands;
import java.math.BigInteger;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MagicTest {
  @Test
  void matchesThePublishedConstantsForSeven() {
    assertThat(Magic.log2(Expr.ofInt(7))).isEqualTo(Expr.ofInt(3));
    assertThat(Magic.unsigned(Expr.ofInt(7))).isEqualTo(Expr.ofLong(0x24924925L));
    assertThat(Magic.signed(Expr.ofInt(7))).isEqualTo(Expr.ofLong(0x92492493L));
  }

  @Test
  void longMagicsEqualThoseOfBigNumberDivision() {
    SplittableRandom random = new SplittableRandom(4);
    LongStream anyWidth =
        LongStream.generate(() -> random.nextLong() >>> random.nextInt(1, 62)).limit(20_000);
    LongStream.concat(anyWidth, LongStream.of(Operands.boundaries(NumberType.LONG)))
        .filter(d -> d > 0 && Long.bitCount(d) > 1)
        .forEach(
            d -> {
              BigInteger divisor = BigInteger.valueOf(d);
              int log = divisor.bitLength();
              assertThat(Magic.signed(Expr.ofLong(d)).bits())
                  .as("%d", d)
                  .isEqualTo(BigInteger.ONE.shiftLeft(63 + log).divide(divisor).longValue() + 1);
              assertThat(Magic.unsigned(Expr.ofLong(d)).bits())
                  .as("%d", d)
                  .isEqualTo(BigInteger.ONE.shiftLeft(64 + log).divide(divisor).longValue() + 1);
            });
  }

  @Test
  void everySequenceExplainsItself() {
    assertThat(Wide.PLAIN.name()).isEqualTo("wide");
    assertThat(Lanes.INSTANCE.proof()).contains("ceil(log2 d)", "halves of H = N/2 bits");
  }
}
