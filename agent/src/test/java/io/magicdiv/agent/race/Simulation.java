package io.magicdiv.agent.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongToDoubleFunction;

/**
 * A program of one thread, and the clock that it runs by. Time passes only when the referee pauses.
 */
final class Simulation implements Clock, Track {
  static final long MILLI = 1_000_000;
  private static final long THREAD = 7;
  private static final long STEP = 10_000;

  final Referee referee = new Referee(this, this);
  final List<Racer> racers = new ArrayList<>();

  /** The share of each moment for which the thread has a processor. */
  LongToDoubleFunction share = now -> 1;

  /** How much slower than usual the processor is, in each millisecond. */
  double noise;

  long clockTick = 1;
  long compiledUntil;
  int pauses;

  private final SplittableRandom random;
  private long now;
  private double busy;
  private double slowdown = 1;
  private int turn = -1;

  Simulation(long seed) {
    random = new SplittableRandom(seed);
  }

  /**
   * A loop whose arms take so many nanoseconds a trip. It reads the turn, and counts, once an
   * entry.
   */
  final class Racer implements Contestant {
    final double[] nanos;
    final long[] counts;
    long trips = 100;
    long compileNanos = 5 * MILLI;
    long startedAt = -1;
    long finishedAt;

    boolean isKnownToJit;
    int failures;
    Verdict verdict;
    private long visitor;
    private int arm = -1;
    private double left;

    Racer(double... nanos) {
      this.nanos = nanos;
      counts = new long[nanos.length];
      racers.add(this);
      referee.enter(this, 1e6);
    }

    private void run(double time) {
      for (double rest = time;
          rest > 0
              && startedAt >= 0
              && now > startedAt + compileNanos
              && verdict == null
              && !isKnownToJit; ) {
        if (left <= 0) {
          arm = turn < nanos.length ? turn : 0;
          left = trips;
        }
        double done = Math.min(left, rest / nanos[Math.max(arm, 0)]);
        rest = done < left ? 0 : rest - done * nanos[Math.max(arm, 0)];
        left -= done;
        if (arm < 0) {
          visitor = THREAD;
        } else if (left <= 0) {
          counts[arm] += trips;
        }
      }
    }

    @Override
    public int arms() {
      return nanos.length;
    }

    @Override
    public void start() {
      startedAt = now;
    }

    @Override
    public long progress(int of) {
      return counts[of];
    }

    @Override
    public long takeVisitor() {
      long taken = visitor;
      visitor = 0;
      return taken;
    }

    @Override
    public long warmUp(int of) {
      return 0;
    }

    @Override
    public boolean isKnownToJit() {
      return isKnownToJit;
    }

    @Override
    public void retire() {}

    @Override
    public void finish(Verdict given) {
      if (failures-- > 0) {
        throw new OutOfMemoryError();
      }
      verdict = given;
      finishedAt = now;
    }
  }

  /** Runs until the referee has nothing left to do. */
  void run() {
    for (long rest = referee.step(); rest != Referee.NEVER; rest = referee.step()) {
      pause(rest);
      assertThat(now).isLessThan(120_000 * MILLI);
    }
  }

  @Override
  public void pause(long nanos) {
    pauses++;
    for (long end = now + nanos; now < end; now += STEP) {
      slowdown = now % MILLI == 0 ? Math.exp(noise * random.nextDouble()) : slowdown;
      double time = STEP * share.applyAsDouble(now);
      busy += time;
      racers.forEach(racer -> racer.run(time / slowdown));
    }
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public long busy(long thread) {
    return (long) busy / clockTick * clockTick;
  }

  @Override
  public long compiled() {
    return Math.min(now, compiledUntil);
  }

  @Override
  public void open(long thread, int arm) {
    turn = thread == THREAD ? arm : -1;
  }

  @Override
  public void close() {
    turn = -1;
  }
}
