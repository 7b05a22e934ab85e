package io.magicdiv.core.expr;

/** The signed values from {@code min} to {@code max}, both included. Never empty. */
public record Interval(long min, long max) {
  public static final Interval INT = new Interval(Integer.MIN_VALUE, Integer.MAX_VALUE);
  public static final Interval LONG = new Interval(Long.MIN_VALUE, Long.MAX_VALUE);
  public static final Interval UNSIGNED_INT = new Interval(0, 0xFFFF_FFFFL);

  public Interval {
    if (min > max) {
      throw new IllegalArgumentException("empty range " + min + ".." + max);
    }
  }

  public static Interval all(NumberType type) {
    return type == NumberType.INT ? INT : LONG;
  }

  public boolean contains(long value) {
    return min <= value && value <= max;
  }

  public boolean contains(Interval other) {
    return min <= other.min && other.max <= max;
  }

  public boolean isNonNegative() {
    return min >= 0;
  }

  public Interval union(Interval other) {
    return new Interval(Math.min(min, other.min), Math.max(max, other.max));
  }

  /** Returns the least k such that every value lies in {@code -2^k .. 2^k - 1}. */
  public int magnitudeBits() {
    return 64 - Long.numberOfLeadingZeros(min ^ min >> 63 | max ^ max >> 63);
  }

  /**
   * Returns the values that can stand in {@code comparison} to some value of {@code other}. If none
   * can, the code that asks never runs, and any answer is sound.
   */
  public Interval where(Comparison comparison, Interval other) {
    long low = min;
    long high = max;
    boolean single = other.min == other.max;
    // A bound that wraps lands on the far end, where it excludes nothing.
    switch (comparison) {
      case EQUAL -> {
        low = Math.max(low, other.min);
        high = Math.min(high, other.max);
      }
      case NOT_EQUAL -> {
        low = Math.max(low, single && low == other.min ? low + 1 : low);
        high = Math.min(high, single && high == other.max ? high - 1 : high);
      }
      case LESS -> high = Math.min(high, other.max - 1);
      case LESS_OR_EQUAL -> high = Math.min(high, other.max);
      case GREATER -> low = Math.max(low, other.min + 1);
      case GREATER_OR_EQUAL -> low = Math.max(low, other.min);
    }
    return low <= high ? new Interval(low, high) : this;
  }

  @Override
  public String toString() {
    return min + ".." + max;
  }
}
