package io.magicdiv.core.profile;

import static io.magicdiv.core.profile.DivisorMix.sum;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What was recorded at one division.
 *
 * @param divisors at most {@link #MAX_DIVISORS}, the most frequent first
 * @param irregular an estimate of the executions whose divisor broke the order
 * @param dividendBits the least k such that all dividends lay in {@code -2^k .. 2^k - 1}
 * @param loopRuns how many entries of the innermost loop ran the division at least as often as each
 *     of {@link #RUN_LENGTHS}, and less often than the next
 */
public record SiteProfile(
    SiteKey key,
    long executions,
    List<DivisorCount> divisors,
    long irregular,
    int dividendBits,
    boolean negativeDividends,
    List<Long> loopRuns) {

  public static final int MAX_DIVISORS = 8;
  public static final List<Integer> RUN_LENGTHS = List.of(0, 4, 16, 64, 256);

  public SiteProfile {
    List<DivisorCount> sorted = new DivisorMix(executions, divisors, irregular).divisors();

    divisors = List.copyOf(sorted.subList(0, Math.min(sorted.size(), MAX_DIVISORS)));
    loopRuns = List.copyOf(loopRuns);
  }

  /** Returns the record of both runs together. */
  public SiteProfile plus(SiteProfile other) {
    List<DivisorCount> both = new ArrayList<>(divisors);
    both.addAll(other.divisors);
    List<Long> runs = new ArrayList<>();
    for (int bucket = 0; bucket < RUN_LENGTHS.size(); bucket++) {
      runs.add(sum(loopRuns.get(bucket), other.loopRuns.get(bucket)));
    }
    return new SiteProfile(
        key,
        sum(executions, other.executions),
        both,
        sum(irregular, other.irregular),
        Math.max(dividendBits, other.dividendBits),
        negativeDividends || other.negativeDividends,
        runs);
  }

  /**
   * Returns what has been added since an earlier snapshot of the same run. An estimate may have
   * fallen, and then adds nothing.
   */
  SiteProfile since(SiteProfile earlier) {
    Map<Long, Long> before = new HashMap<>();
    for (DivisorCount entry : earlier.divisors) {
      before.put(entry.divisor(), entry.count());
    }
    List<DivisorCount> added = new ArrayList<>();
    long left = executions - earlier.executions;
    for (DivisorCount entry : divisors) {
      long count = Math.min(entry.count() - before.getOrDefault(entry.divisor(), 0L), left);
      if (count > 0) {
        added.add(new DivisorCount(entry.divisor(), count));
        left -= count;
      }
    }
    List<Long> runs = new ArrayList<>();
    for (int bucket = 0; bucket < RUN_LENGTHS.size(); bucket++) {
      runs.add(Math.max(loopRuns.get(bucket) - earlier.loopRuns.get(bucket), 0));
    }
    return new SiteProfile(
        key,
        executions - earlier.executions,
        added,
        Math.max(irregular - earlier.irregular, 0),
        dividendBits,
        negativeDividends,
        runs);
  }

  /** Returns the mean executions for each entry of the loop, or 0 if no entry was recorded. */
  public double meanRunLength() {
    double entries = 0;
    for (long count : loopRuns) {
      entries += (double) count;
    }
    return entries == 0 ? 0 : (double) executions / entries;
  }

  /** Returns a lower bound on the share of executions in runs of at least {@code length}. */
  public double shareInRunsOf(int length) {
    double inLongRuns = 0;
    for (int bucket = 0; bucket < RUN_LENGTHS.size(); bucket++) {
      int least = RUN_LENGTHS.get(bucket);
      inLongRuns += least >= length ? (double) least * loopRuns.get(bucket) : 0;
    }
    return inLongRuns / (double) executions;
  }

  /** Returns a count as a share of all executions. */
  public double share(long count) {
    return (double) count / (double) executions;
  }

  public DivisorMix mix() {
    return new DivisorMix(executions, divisors, irregular);
  }
}
