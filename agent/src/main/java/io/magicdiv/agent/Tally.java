package io.magicdiv.agent;

import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What one thread saw at one site, in constant space. Executions, dividend widths and loop runs are
 * exact. Divisors are sampled, at random gaps so that no period in the program can bias them.
 */
final class Tally {
  private static final int EXACT_EXECUTIONS = 256;
  private static final int SIZE = SiteProfile.MAX_DIVISORS;

  private long executions;
  private long nextSample = 1;
  private long watchFrom;
  private long sampled;
  private long dividendBits;
  private long last;
  private long lastButOne;
  private long irregular;
  private int random = 1;
  private long runStart = -1;
  private final long[] runs = new long[SiteProfile.RUN_LENGTHS.size()];

  // The space-saving summary: a newcomer inherits the least weight, and is not credited with it.
  private final long[] divisors = new long[SIZE];
  private final long[] weights = new long[SIZE];
  private final long[] inherited = new long[SIZE];

  void divide(long dividend, long divisor) {
    // The sign stays in the top bit, and a negative dividend's other bits are complemented.
    dividendBits |= dividend ^ dividend >> 63 >>> 1;
    if (++executions >= watchFrom) {
      watch(divisor);
    }
  }

  /** Sees the execution that is sampled and the two before it. */
  private void watch(long divisor) {
    if (executions == nextSample) {
      sample(divisor);
      watchFrom = nextSample - 2;
    }
    lastButOne = last;
    last = divisor;
  }

  void enter() {
    if (runStart >= 0) {
      runs[bucket(executions - runStart)]++;
    }
    runStart = executions;
  }

  /** The buckets start at 0, 4, 16, 64 and 256: at the powers of four. */
  private static int bucket(long length) {
    return Math.min(63 - Long.numberOfLeadingZeros(length | 1) >> 1, 4);
  }

  private void sample(long divisor) {
    long weight = executions - sampled;
    sampled = executions;
    irregular += executions > 2 && divisor != lastButOne ? weight : 0;
    random = random * 0x2C9277B5 + 0x3C6EF35F;
    nextSample = executions + 1 + (executions < EXACT_EXECUTIONS ? 0 : random >>> 23);
    int least = 0;
    for (int index = 0; index < SIZE; index++) {
      if (divisors[index] == divisor && weights[index] > 0) {
        weights[index] += weight;
        return;
      }
      least = weights[index] < weights[least] ? index : least;
    }
    divisors[least] = divisor;
    inherited[least] = weights[least];
    weights[least] += weight;
  }

  /** A thread that is still running may be a few executions ahead of what this sees. */
  void addTo(List<SiteProfile> records, SiteKey key) {
    long total = executions;
    if (total == 0) {
      return;
    }
    double scale = (double) total / (double) Math.max(sampled, 1);
    List<DivisorCount> counts = new ArrayList<>();
    for (int index = 0; index < SIZE; index++) {
      long weight = weights[index] - inherited[index];
      if (weight > 0) {
        counts.add(new DivisorCount(divisors[index], Math.round((double) weight * scale)));
      }
    }
    long[] finished = runs.clone();
    if (runStart >= 0) {
      finished[bucket(total - runStart)]++;
    }
    records.add(
        new SiteProfile(
            key,
            total,
            counts,
            Math.round((double) irregular * scale),
            64 - Long.numberOfLeadingZeros(dividendBits & Long.MAX_VALUE),
            dividendBits < 0,
            Arrays.stream(finished).boxed().toList()));
  }
}
