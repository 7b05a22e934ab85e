package io.magicdiv.superopt;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Solves {@code t * m >>> s} for the multiplier m, where the product may wrap. */
final class MultiplierSolver {
  private static final long MODULUS = 1L << 32;

  private final int[] factors;
  private final int[] results;
  private final int[] order;
  private int shift;
  private int stepsLeft;

  /** Creates a solver for the values of t and the wanted results. */
  MultiplierSolver(int[] factors, int[] results) {
    this.factors = factors;
    this.results = results;
    // A small factor wraps seldom, and so narrows m down without splitting its range much.
    long[] keys = new long[factors.length];
    Arrays.setAll(keys, test -> Math.abs((long) factors[test]) << 31 | test);
    Arrays.sort(keys);
    this.order = new int[keys.length];
    Arrays.setAll(order, position -> (int) keys[position] & Integer.MAX_VALUE);
  }

  /** Returns a multiplier that divides the domain's inputs by the divisor, if one is in sight. */
  static OptionalInt forQuotient(Domain domain, int divisor) {
    int last = domain.max() / divisor * divisor;
    int[] inputs = domain.sample(64, List.of(divisor, last, last + divisor));
    MultiplierSolver solver =
        new MultiplierSolver(inputs, IntStream.of(inputs).map(x -> x / divisor).toArray());
    return IntStream.range(1, 32)
        .mapToObj(solver::solve)
        .flatMapToInt(OptionalInt::stream)
        .findFirst();
  }

  /** Returns an m whose products, shifted, have the results' low bits; or none within a budget. */
  OptionalInt solve(int count) {
    shift = count;
    stepsLeft = 4 * factors.length;
    long multiplier = narrow(0, 0, MODULUS - 1);
    return multiplier < 0 ? OptionalInt.empty() : OptionalInt.of((int) multiplier);
  }

  /** Each test confines the product to a window in every multiple of 2^32; tries each in turn. */
  private long narrow(int position, long low, long high) {
    if (position == order.length) {
      return low;
    }
    int factor = factors[order[position]];
    int bottom = results[order[position]] << shift;
    if (factor == 0) {
      return bottom == 0 ? narrow(position + 1, low, high) : -1;
    }
    long size = Math.abs((long) factor);
    long width = (1L << shift) - 1;
    long start = (factor > 0 ? bottom : -(bottom + width)) & MODULUS - 1;
    long window =
        start + Math.floorDiv(size * low - start - width + MODULUS - 1, MODULUS) * MODULUS;
    for (; window <= size * high && stepsLeft-- > 0; window += MODULUS) {
      long from = Math.max(low, -Math.floorDiv(-window, size));
      long to = Math.min(high, Math.floorDiv(window + width, size));
      long found = from <= to ? narrow(position + 1, from, to) : -1;
      if (found >= 0) {
        return found;
      }
    }
    return -1;
  }
}
