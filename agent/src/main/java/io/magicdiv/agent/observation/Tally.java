package io.magicdiv.agent.observation;

import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.DivisorMix;
import io.magicdiv.core.profile.SiteProfile;
import java.util.ArrayList;
import java.util.List;

/**
 * What one thread saw at one site, in bounded space. Executions, dividend widths and loop runs are
 * exact. Divisors may be sampled, at random gaps so that no period in the program can bias them.
 */
final class Tally {
  private static final int PROBES = 8;

  // The space-saving summary, in a hash table: where a newcomer finds no free row, it inherits the
  // least weight among those that it probed, and is not credited with it.
  private static final int DIVISOR = 0;
  private static final int WEIGHT = 1;
  private static final int INHERITED = 2;
  private static final int SUCCESSOR = 3;
  private static final int COLUMNS = 4;

  private final int capacity;
  private long[] rows;
  private final long exactExecutions;
  private final long[] runs = new long[SiteProfile.RUN_LENGTHS.size()];
  private long executions;
  private long watchFrom = -1;
  private long sampled;
  private long dividendBits;
  private long last;
  private long lastButOne;
  private long irregular;
  private long changes;
  private long runStart = -1;
  private int random = 1;

  /**
   * Creates a tally that grows to a power of two of divisors, and samples after {@code
   * exactExecutions}.
   */
  Tally(int capacity, long exactExecutions) {
    this.capacity = capacity;
    this.rows = new long[Math.min(capacity, PROBES) * COLUMNS];
    this.exactExecutions = exactExecutions;
  }

  /** Returns the executions so far. */
  long divide(long dividend, long divisor) {
    // The sign stays in the top bit, and a negative dividend's other bits are complemented.
    dividendBits |= dividend ^ dividend >> 63 >>> 1;
    if (++executions >= watchFrom) {
      watch(divisor);
    }
    return executions;
  }

  /** Sees the execution that is sampled and the two before it. */
  private void watch(long divisor) {
    if (executions >= watchFrom + 2) {
      sample(divisor);
      random = random * 0x2C9277B5 + 0x3C6EF35F;
      watchFrom = executions - 1 + (executions < exactExecutions ? 0 : random >>> 23);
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
    boolean expected = executions <= 2 || divisor == lastButOne;
    int row = rowFor(last);
    if (rows[row + DIVISOR] == last) {
      expected |= rows[row + SUCCESSOR] == divisor;
      rows[row + SUCCESSOR] = divisor;
    }
    irregular += expected ? 0 : weight;
    if (divisor != last) {
      changes += executions > 1 ? weight : 0;
      row = rowFor(divisor);
    }
    while (rows[row + DIVISOR] != divisor
        && rows[row + WEIGHT] != 0
        && rows.length < capacity * COLUMNS) {
      grow();
      row = rowFor(divisor);
    }
    if (rows[row + DIVISOR] != divisor) {
      rows[row + DIVISOR] = divisor;
      rows[row + INHERITED] = rows[row + WEIGHT];
    }
    rows[row + WEIGHT] += weight;
  }

  private void grow() {
    long[] old = rows;
    rows = new long[2 * old.length];
    for (int row = 0; row < old.length; row += COLUMNS) {
      if (old[row + WEIGHT] != 0) {
        System.arraycopy(old, row, rows, rowFor(old[row + DIVISOR]), COLUMNS);
      }
    }
  }

  /** Returns the divisor's row, or the one that it would take. */
  private int rowFor(long divisor) {
    int start = (int) (divisor * 0x9E3779B97F4A7C15L >>> 40) * COLUMNS;
    int least = start & rows.length - 1;
    for (int probe = 0; probe < PROBES; probe++) {
      int row = start + probe * COLUMNS & rows.length - 1;
      if (rows[row + DIVISOR] == divisor || rows[row + WEIGHT] == 0) {
        return row;
      }
      least = rows[row + WEIGHT] < rows[least + WEIGHT] ? row : least;
    }
    return least;
  }

  /** A thread that is still running may be a few executions ahead of what this sees. */
  Observation snapshot() {
    long total = executions;
    double scale = (double) total / (double) Math.max(sampled, 1);
    List<DivisorCount> counts = new ArrayList<>();
    long[] held = rows;
    for (int row = 0; row < held.length; row += COLUMNS) {
      long weight = held[row + WEIGHT] - held[row + INHERITED];
      if (weight > 0) {
        counts.add(new DivisorCount(held[row + DIVISOR], Math.round((double) weight * scale)));
      }
    }
    List<Long> finished = new ArrayList<>();
    for (int bucket = 0; bucket < runs.length; bucket++) {
      finished.add(runs[bucket] + (runStart >= 0 && bucket(total - runStart) == bucket ? 1 : 0));
    }
    return new Observation(
        new DivisorMix(total, counts, Math.round((double) irregular * scale)),
        Math.round((double) changes * scale),
        dividendBits,
        finished);
  }
}
