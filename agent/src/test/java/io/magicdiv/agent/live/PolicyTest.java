package io.magicdiv.agent.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.agent.observation.SiteTallies;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Plays patterns of divisors to a policy, as a site would, at a million executions a millisecond.
 */
class PolicyTest {
  private final Policy policy = new Policy(false);
  private final List<Choice> choices = new ArrayList<>();

  /** Returns the choice in force at the end. Between looks only every 997th execution is played. */
  private Choice play(long millis, LongUnaryOperator divisors) {
    long at = 0;
    while (at < millis * 1_000_000) {
      SiteTallies tallies =
          new SiteTallies(policy.capacity(), Long.MAX_VALUE, new AtomicInteger(1));
      for (int seen = 0; seen < policy.window(); seen++) {
        tallies.divide(1, divisors.applyAsLong(at++));
      }
      Choice choice = policy.choose(tallies.snapshot());
      choices.add(choice);
      long start = at;
      long end =
          Math.min(
              choice.pauseMillis() == 0 ? Long.MAX_VALUE : at + choice.pauseMillis() * 1_000_000,
              millis * 1_000_000);
      Set<Long> known = new HashSet<>(choice.divisors());
      while (choice.reportsMisses() && at < end && known.contains(divisors.applyAsLong(at))) {
        at += 997 + (at - start) / 100;
      }
      if (choice.reportsMisses() && at < end) {
        policy.missed((at - start) / 1_000_000);
      } else {
        at = end;
      }
    }
    return choices.get(choices.size() - 1);
  }

  private static long scrambled(long at) {
    return new SplittableRandom(at).nextLong(1, 1L << 40);
  }

  @Test
  void oneDivisorIsPinnedOnceAndForAll() {
    assertThat(play(86_400_000, at -> 48))
        .isEqualTo(new Choice(List.of(48L), 1, false, true, 0, ""));
    assertThat(choices).hasSize(1);
  }

  @Test
  void aFewThatTakeTurnsAreComparedOneByOne() {
    Choice choice = play(500, at -> 10 + at / 8_192 % 4);
    assertThat(choice.divisors()).containsExactlyInAnyOrder(10L, 11L, 12L, 13L);
    assertThat(choice.table()).isFalse();
    assertThat(choices).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(longs = {128, 4_096, 40_000})
  void manyInLongRunsGetATable(long run) {
    Choice choice = play(3_600_000, at -> 1_000 + at / run % 50);
    assertThat(choice.table()).isTrue();
    assertThat(choice.divisors()).hasSize(50);
    assertThat(choices).hasSizeLessThan(12);
  }

  @Test
  void aDivisorThatChangesEveryHourIsFollowed() {
    Choice choice = play(36_000_000, at -> 100 + at / 3_600_000_000_000L);
    assertThat(choice.divisors().get(0)).isEqualTo(109);
    assertThat(List.of(choice.inUse(), choices.size())).containsExactly(1, 10);
  }

  @Test
  void aSiteThatWasErraticAtStartUpIsPinnedLater() {
    assertThat(play(20_000, at -> at < 2_000_000_000 ? scrambled(at) : 7).divisors())
        .containsExactly(7L);
  }

  @Test
  void aSiteWithNothingToGainRestsForLongerAndLonger() {
    assertThat(play(86_400_000, PolicyTest::scrambled).cause())
        .isEqualTo("it has too many divisors");
    assertThat(choices)
        .map(Choice::pauseMillis)
        .containsExactly(1_000L, 8_000L, 64_000L, 512_000L, 4_096_000L, 32_768_000L, 262_144_000L);
  }

  @Test
  void saysWhyItRests() {
    assertThat(play(1, at -> 3 + scrambled(at) % 3).cause()).contains("no regular order");
    assertThat(play(1, at -> -3).cause()).contains("negative");
  }

  @ParameterizedTest
  @ValueSource(longs = {100, 5_000, 1_000_000, 100_000_000, 10_000_000_000L, 100_000_000_000L})
  void noRateOfChangeMakesAStormInADay(long run) {
    play(86_400_000, at -> scrambled(at / run));
    assertThat(choices).hasSizeLessThan(40);
  }
}
