package io.magicdiv.agent.race;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Compares a contestant's arms, round by round. Only the median of their ratios counts, so a
 * collection, another process or a change of phase spoils a round and no more.
 */
final class Scoreboard {
  static final int MIN_ROUNDS = 6;
  static final int MAX_ROUNDS = 127;

  /** Early rounds may be of code that the JIT has since replaced, so the latest are asked first. */
  private static final int RECENT_ROUNDS = 31;

  /**
   * What a candidate must gain. Racing code is not quite the final code, so less is no evidence.
   */
  private static final double MARGIN = 1.05;

  private static final double SURE_GAIN = 1.02;

  /** No verdict can be given yet. */
  static final int OPEN = -1;

  /** The rate of each arm, or NaN. */
  private final Deque<double[]> rounds = new ArrayDeque<>();

  private final int arms;

  private enum Duel {
    WON,
    LOST,
    OPEN
  }

  Scoreboard(int arms) {
    this.arms = arms;
  }

  void add(double[] rates) {
    rounds.addFirst(rates);
    if (rounds.size() > MAX_ROUNDS) {
      rounds.removeLast();
    }
  }

  int rounds() {
    return rounds.size();
  }

  /**
   * Returns the arm to keep, or {@link #OPEN}. A kernel must beat both the loop as written and arm
   * 1, which is what its sites alone would give.
   *
   * @param isFinal whether no more rounds will come
   */
  int winner(boolean isFinal) {
    int best = 0;
    for (int arm = 2; arm < arms; arm++) {
      if (ratios(arm, 0, MAX_ROUNDS).length < MIN_ROUNDS && !isFinal) {
        return OPEN;
      }
      best = best == 0 || Double.isNaN(speedUp(best)) || speedUp(arm) > speedUp(best) ? arm : best;
    }
    if (best > 0) {
      Duel asWritten = duel(best, 0, isFinal);
      Duel withSites = duel(best, 1, isFinal);
      if (asWritten != Duel.LOST && withSites != Duel.LOST) {
        return asWritten == Duel.WON && withSites == Duel.WON ? best : OPEN;
      }
    }
    return switch (duel(1, 0, isFinal)) {
      case WON -> 1;
      case LOST -> 0;
      case OPEN -> OPEN;
    };
  }

  private Duel duel(int arm, int rival, boolean isFinal) {
    double[] recent = ratios(arm, rival, RECENT_ROUNDS);
    Duel duel = judge(recent);
    if (duel != Duel.OPEN) {
      return duel;
    }
    double[] all = ratios(arm, rival, MAX_ROUNDS);
    duel = judge(all);
    return duel == Duel.OPEN && (isFinal || all.length == MAX_ROUNDS)
        ? all.length >= MIN_ROUNDS && median(all) >= MARGIN && all[outliers(all)] > 1
            ? Duel.WON
            : Duel.LOST
        : duel;
  }

  private static Duel judge(double[] sorted) {
    if (sorted.length < MIN_ROUNDS) {
      return Duel.OPEN;
    } else if (median(sorted) >= MARGIN && sorted[outliers(sorted)] > SURE_GAIN) {
      return Duel.WON;
    }
    return sorted[sorted.length - 1 - outliers(sorted)] < MARGIN ? Duel.LOST : Duel.OPEN;
  }

  /**
   * By the sign test, the true median lies beyond so many at one end about once in a hundred times.
   */
  private static int outliers(double[] sorted) {
    return (int) Math.max(sorted.length / 2.0 - 1.2 * Math.sqrt(sorted.length), 0);
  }

  /** Returns how many times as fast as the code as written an arm has lately been, or NaN. */
  double speedUp(int arm) {
    return median(ratios(arm, 0, RECENT_ROUNDS));
  }

  /** Returns the recent progress for each second as written, or NaN. */
  double rate() {
    return median(ratios(0, -1, RECENT_ROUNDS));
  }

  /** Returns the latest ratios, sorted; or, for a negative rival, the rates themselves. */
  private double[] ratios(int arm, int rival, int most) {
    double[] ratios = new double[most];
    int count = 0;
    for (double[] rates : rounds) {
      double ratio = rates[arm] / (rival < 0 ? 1 : rates[rival]);
      if (count < most && !Double.isNaN(ratio)) {
        ratios[count++] = ratio;
      }
    }
    Arrays.sort(ratios, 0, count);
    return Arrays.copyOf(ratios, count);
  }

  private static double median(double[] sorted) {
    return sorted.length == 0 ? Double.NaN : sorted[(sorted.length - 1) / 2];
  }
}
