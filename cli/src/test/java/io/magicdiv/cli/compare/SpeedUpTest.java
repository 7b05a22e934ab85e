package io.magicdiv.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpeedUpTest {
  @Test
  void theIntervalCoversTheTrueRatioAsOftenAsItClaims() {
    Random random = new Random(1);
    long covered =
        IntStream.range(0, 2_000)
            .mapToObj(
                trial ->
                    SpeedUp.of(
                        DoubleStream.generate(() -> 2 * Math.exp(random.nextGaussian() / 10))
                            .limit(3 + trial % 8)
                            .toArray()))
            .filter(speedUp -> speedUp.low() < 2 && speedUp.high() > 2)
            .count();
    assertThat(covered).isBetween(1_965L, 1_995L);
  }
}
