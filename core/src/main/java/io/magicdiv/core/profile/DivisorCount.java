package io.magicdiv.core.profile;

import java.util.Comparator;

/** A divisor, and an estimate of how many executions used it. */
public record DivisorCount(long divisor, long count) {
  /** Orders the most frequent first, and equally frequent ones by value. */
  static final class MostFrequentFirst implements Comparator<DivisorCount> {
    @Override
    public int compare(DivisorCount a, DivisorCount b) {
      return a.count != b.count
          ? Long.compare(b.count, a.count)
          : Long.compare(a.divisor, b.divisor);
    }
  }
}
