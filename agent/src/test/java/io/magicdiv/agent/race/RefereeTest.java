package io.magicdiv.agent.race;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RefereeTest {
  private static final long MILLI = Simulation.MILLI;

  /** What a race must get the right verdict in spite of. */
  enum Setting {
    QUIET((world, racer) -> {}),
    NOISY((world, racer) -> world.noise = 0.6),
    SHARED_CORE((world, racer) -> world.share = now -> now / (3 * MILLI) % 3 == 0 ? 1 : 0),
    COARSE_CLOCK((world, racer) -> world.clockTick = 15_625_000),
    TEN_TRIPS((world, racer) -> racer.trips = 10),
    TEN_MILLION_TRIPS((world, racer) -> racer.trips = 10_000_000),

    BURSTS((world, racer) -> world.share = now -> now % (50 * MILLI) < MILLI ? 1 : 0);

    final BiConsumer<Simulation, Simulation.Racer> setUp;

    Setting(BiConsumer<Simulation, Simulation.Racer> setUp) {
      this.setUp = setUp;
    }
  }

  private static Verdict race(Setting setting, long seed, double... nanos) {
    Simulation world = new Simulation(seed);
    Simulation.Racer racer = world.new Racer(nanos);
    setting.setUp.accept(world, racer);
    world.run();
    return racer.verdict;
  }

  @ParameterizedTest
  @EnumSource
  void keepsAWinnerAndNoLoser(Setting setting) {
    for (long seed = 0; seed < 3; seed++) {
      Verdict won = race(setting, seed, 2, 1.5);
      assertThat(won.outcome()).isEqualTo(Verdict.Outcome.WON);
      assertThat(won.speedUps().get(0)).isCloseTo(2 / 1.5, within(0.2));
      assertThat(race(setting, seed, 2, 2.2).outcome()).isEqualTo(Verdict.Outcome.LOST);
      assertThat(race(setting, seed, 2, 2).winner()).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 0.8, 0.2, 3", "1, 0.8, 4, 2", "1, 1, 4, 1", "2.4, 2.4, 4, 0", "2, 2, 1, 3"})
  void aKernelMustBeatTheLoopAndItsSites(double sites, double scalar, double vector, int winner) {
    assertThat(race(Setting.QUIET, 1, 2, sites, scalar, vector).winner()).isEqualTo(winner);
  }

  @Test
  void measuresTheRateAndLeavesASiteThatHardlyRuns() {
    assertThat(race(Setting.QUIET, 1, 2, 1).rate()).isCloseTo(5e8, within(1e7));
    assertThat(race(Setting.TEN_TRIPS, 1, 2_000, 1_000).outcome())
        .isEqualTo(Verdict.Outcome.SELDOM);
  }

  @Test
  void givesUpOnAnIdleProgramWithFewWakeUps() {
    Simulation world = new Simulation(1);
    Simulation.Racer racer = world.new Racer(2, 1);
    world.share = now -> 0;
    world.run();
    assertThat(racer.verdict.outcome()).isEqualTo(Verdict.Outcome.SELDOM);
    assertThat(world.pauses).isLessThan(200);
  }

  @Test
  void aVerdictThatMeetsAFullHeapIsGivenAgain() {
    Simulation world = new Simulation(1);
    Simulation.Racer racer = world.new Racer(2, 1);
    racer.failures = 1;
    assertThatThrownBy(world::run).isInstanceOf(OutOfMemoryError.class);
    world.run();
    assertThat(racer.verdict.winner()).isOne();
  }

  @Test
  void leavesADivisorThatC2Knows() {
    Simulation world = new Simulation(1);
    Simulation.Racer racer = world.new Racer(2, 1);
    racer.isKnownToJit = true;
    world.run();
    assertThat(racer.verdict.outcome()).isEqualTo(Verdict.Outcome.KNOWN_TO_JIT);
  }

  @ParameterizedTest
  @CsvSource({"0.5, 0, 50", "2.5, 700, 900"})
  void onlyAPlainGainNeedNotWaitForTheJit(double nanos, long fromMillis, long toMillis) {
    Simulation world = new Simulation(1);
    Simulation.Racer racer = world.new Racer(2, nanos);
    world.compiledUntil = 600 * MILLI;
    world.run();
    assertThat(racer.finishedAt / MILLI).isBetween(fromMillis, toMillis);
  }

  @Test
  void sitesThatRunTogetherShareBothRecompilations() {
    Simulation world = new Simulation(1);
    IntStream.range(0, 12).forEach(index -> world.new Racer(2, 1.2 + index * 0.1));
    world.run();
    assertThat(
            world.racers.stream().map(racer -> racer.startedAt + " " + racer.finishedAt).distinct())
        .hasSizeLessThanOrEqualTo(2);
    assertThat(world.racers.stream().map(racer -> racer.startedAt).distinct()).hasSize(1);
  }

  @Test
  void slowRecompilationsUseTheBudgetUp() {
    Simulation world = new Simulation(1);
    world.compiledUntil = Long.MAX_VALUE;
    List<Long> starts = new ArrayList<>();
    for (int race = 0; race < 5; race++) {
      Simulation.Racer racer = world.new Racer(2, 1);
      racer.compileNanos = 150 * MILLI;
      world.run();
      starts.add(racer.startedAt / MILLI);
    }
    assertThat(starts.get(2)).isLessThan(1_000);
    assertThat(starts.get(4) - starts.get(3)).isGreaterThan(10_000);
  }
}
