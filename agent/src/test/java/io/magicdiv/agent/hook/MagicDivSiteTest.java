package io.magicdiv.agent.hook;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MagicDivSiteTest {
  private static final long[] OPERANDS = {
    1,
    -1,
    2,
    -2,
    7,
    -7,
    14,
    -14,
    15,
    -15,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    Long.MAX_VALUE,
    Long.MIN_VALUE + 1,
    Long.MIN_VALUE
  };

  @ParameterizedTest
  @CsvSource({
    "0, DOWN",
    "2, FLOOR",
    "4, CEILING",
    "6, DOWN",
    "8, DOWN",
    "10, FLOOR",
    "12, CEILING",
    "14, DOWN"
  })
  void dividesAsTheOriginalOperationDoes(int code, RoundingMode rounding) {
    LongUnaryOperator wrap = value -> code < 8 ? (int) value : value;
    for (long x :
        LongStream.concat(LongStream.of(0), LongStream.of(OPERANDS)).map(wrap).toArray()) {
      for (long d : LongStream.of(OPERANDS).map(wrap).filter(value -> value != 0).toArray()) {
        long quotient = exact(x, code).divide(exact(d, code), 0, rounding).longValue();
        assertThat(
                List.of(MagicDivSite.asWritten(x, d, code), MagicDivSite.asWritten(x, d, code + 1)))
            .as("%d by %d", x, d)
            .containsExactly(wrap.applyAsLong(quotient), wrap.applyAsLong(x - quotient * d));
      }
    }
  }

  private static BigDecimal exact(long value, int code) {
    return new BigDecimal(
        code == 6
            ? Integer.toUnsignedString((int) value)
            : code == 14 ? Long.toUnsignedString(value) : Long.toString(value));
  }
}
