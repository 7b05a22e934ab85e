package io.magicdiv.agent.observation;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SiteTalliesTest {
  private final SiteTallies tallies = new SiteTallies(8, 256, new AtomicInteger(50));

  private SiteProfile result() {
    return tallies.snapshot().toProfile(new SiteKey("K", "m", "()V", 0, ""));
  }

  @Test
  void takesACycleOfDivisorsForRegularAndARandomOrderNot() {
    SiteTallies random = new SiteTallies(8, 256, new AtomicInteger(1));
    new SplittableRandom(1).ints(200_000, 3, 6).forEach(d -> random.divide(1, d));
    IntStream.range(0, 200_000).forEach(i -> tallies.divide(1, 3 + i % 5));
    assertThat(result().mix().dominant()).containsExactlyInAnyOrder(3L, 4L, 5L, 6L, 7L);
    assertThat(random.snapshot().mix().dominant()).isEmpty();
  }

  @Test
  void findsTheDominantDivisorAmongManyOthers() {
    for (int i = 0; i < 1_000_000; i++) {
      tallies.divide(i % 1000, i % 4 == 0 ? 100 + i : 7);
    }
    SiteProfile site = result();
    assertThat(site.executions()).isEqualTo(1_000_000);
    assertThat(site.divisors().get(0).divisor()).isEqualTo(7);
    assertThat(site.divisors().get(0).count()).isBetween(730_000L, 770_000L);
    assertThat(site.irregular()).isBetween(250_000L, 520_000L);
    assertThat(List.of(site.dividendBits(), site.negativeDividends())).containsExactly(10, false);
  }

  @Test
  void countsTheRunsOfTheLoop() {
    for (int length : new int[] {0, 3, 4, 15, 16, 64, 255, 256, 5_000}) {
      tallies.enter();
      IntStream.range(0, length).forEach(i -> tallies.divide(-256, 3));
    }
    SiteProfile site = result();
    assertThat(site.loopRuns()).containsExactly(2L, 2L, 1L, 2L, 2L);
    assertThat(List.of(site.dividendBits(), site.negativeDividends())).containsExactly(8, true);
  }

  @Test
  void losesNoExecutionWithMoreThreadsThanSlots() throws InterruptedException {
    Phaser allAlive = new Phaser(200);
    Runnable work =
        () -> {
          allAlive.arriveAndAwaitAdvance();
          IntStream.range(0, 5_000).forEach(i -> tallies.divide(i, 3));
          allAlive.arriveAndAwaitAdvance();
        };
    List<Thread> threads = Stream.generate(() -> new Thread(work)).limit(200).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    assertThat(result().executions()).isEqualTo(1_000_000);
  }
}
