package io.magicdiv.agent.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrialTest {
  private final Trial trial = new Trial(2.0);

  private long callsUntilDecided(long trips, long nanos) {
    return 1 + IntStream.range(0, 1_000_000).takeWhile(call -> !trial.note(trips, nanos)).count();
  }

  @Test
  void oneFastCallPassesHoweverSlowTheFirstWere() {
    assertThat(trial.note(1_000, 100_000_000)).isFalse();
    assertThat(trial.note(1_000, 2_000)).isTrue();
    assertThat(trial.failed()).isFalse();
  }

  @Test
  void slowCallsFailAfterAQuarterOfASecond() {
    assertThat(callsUntilDecided(1_000, 2_500)).isEqualTo(100_000);
    assertThat(trial.failed()).isTrue();
  }

  @Test
  void aHugeFirstCallIsNotEnoughToFail() {
    assertThat(callsUntilDecided(100_000_000, 900_000_000)).isEqualTo(4);
  }

  @Test
  void aKernelThatNearlyAlwaysDeclinesIsKept() {
    trial.note(1_000, 9_000);
    assertThat(callsUntilDecided(0, 50)).isEqualTo(16_384);
    assertThat(trial.failed()).isFalse();
  }
}
