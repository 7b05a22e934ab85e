package io.magicdiv.core.profile;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The divisors that a site was seen to use, in a training run or live.
 *
 * @param divisors the most frequent first; they may not account for all executions
 * @param irregular an estimate of the executions whose divisor a branch predictor would not expect
 */
public record DivisorMix(long executions, List<DivisorCount> divisors, long irregular) {
  /** The most divisors that are worth a comparison each. */
  public static final int MAX_COMPARED = 8;

  /** The share of executions that the chosen divisors must have, and that must be predictable. */
  private static final double DOMINANT = 0.9;

  /** A divisor with a smaller share is not worth the code of an arm. */
  private static final double NEGLIGIBLE = 0.01;

  public DivisorMix {
    Map<Long, Long> counts = new HashMap<>();
    for (DivisorCount entry : divisors) {
      counts.put(entry.divisor(), sum(counts.getOrDefault(entry.divisor(), 0L), entry.count()));
    }
    List<DivisorCount> sorted = new ArrayList<>();
    for (Map.Entry<Long, Long> entry : counts.entrySet()) {
      sorted.add(new DivisorCount(entry.getKey(), entry.getValue()));
    }
    sorted.sort(new DivisorCount.MostFrequentFirst());
    divisors = List.copyOf(sorted);
  }

  /** Divisors in no regular order would cost more in mispredicted branches than they save. */
  public boolean isRegular() {
    return share(executions - irregular) >= DOMINANT;
  }

  /** Returns the divisors to compare with, or none if no few dominate in a regular order. */
  public List<Long> dominant() {
    List<Long> chosen = new ArrayList<>();
    for (DivisorCount entry : divisors) {
      if (chosen.size() < MAX_COMPARED && share(entry.count()) >= NEGLIGIBLE) {
        chosen.add(entry.divisor());
      }
    }
    return isRegular() && isMostly(chosen) ? chosen : List.of();
  }

  /** Returns whether nine in ten executions used one of the divisors. */
  public boolean isMostly(Collection<Long> chosen) {
    long covered = 0;
    for (DivisorCount entry : divisors) {
      covered = sum(covered, chosen.contains(entry.divisor()) ? entry.count() : 0);
    }
    return share(covered) >= DOMINANT;
  }

  private double share(long count) {
    return (double) count / (double) executions;
  }

  static long sum(long a, long b) {
    return a + b < 0 ? Long.MAX_VALUE : a + b;
  }
}
