package io.magicdiv.core.expr;

/** Bounds the results of Java's integer operations. Whatever may overflow may be anything. */
public final class IntervalMath {
  private static final Interval ZERO = new Interval(0, 0);

  private IntervalMath() {}

  /** Returns the range of {@code a operator b}; a unary operator ignores {@code b}. */
  public static Interval apply(Operator operator, NumberType type, Interval a, Interval b) {
    Interval all = Interval.all(type);
    Interval exact =
        switch (operator) {
          case ADD -> add(a, b);
          case SUBTRACT -> subtract(a, b);
          case NEGATE -> subtract(ZERO, a);
          case MULTIPLY -> multiply(a, b);
          case AND -> and(a, b);
          case OR, XOR -> sameWidth(a.union(b));
          case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED -> shift(operator, type, a, b);
          case MIN -> new Interval(Math.min(a.min(), b.min()), Math.min(a.max(), b.max()));
          case MAX -> new Interval(Math.max(a.min(), b.min()), Math.max(a.max(), b.max()));
          case ABS -> a.min() == all.min() ? all : new Interval(0, magnitude(a));
          case CONVERT -> a;
          default -> all;
        };
    return all.contains(exact) ? exact : all;
  }

  /** Returns the range of a quotient that did not throw. */
  public static Interval quotient(Rounding rounding, NumberType type, Interval x, Interval d) {
    Interval all = Interval.all(type);
    if (rounding == Rounding.UNSIGNED && !(x.isNonNegative() && d.isNonNegative())) {
      return x.isNonNegative() || d.min() > 1 ? new Interval(0, all.max()) : all;
    }
    if (!d.isNonNegative()) {
      return x.min() == all.min() ? all : new Interval(-magnitude(x), magnitude(x));
    }
    long least = Math.max(d.min(), 1);
    long greatest = Math.max(d.max(), 1);
    long low = Math.floorDiv(x.min(), x.min() < 0 ? least : greatest);
    long highDivisor = x.max() < 0 ? greatest : least;
    long high = x.max() / highDivisor;
    boolean roundsUp = rounding == Rounding.CEILING && x.max() % highDivisor > 0;
    return new Interval(low, roundsUp ? high + 1 : high);
  }

  /** Returns the range of a remainder, of the given type, that did not throw. */
  public static Interval remainder(Rounding rounding, NumberType type, Interval x, Interval d) {
    long bound = d.min() == Long.MIN_VALUE ? Long.MAX_VALUE : Math.max(magnitude(d) - 1, 0);
    if (rounding == Rounding.TRUNCATE) {
      return x.union(ZERO).where(Comparison.EQUAL, new Interval(-bound, bound));
    }
    if (!d.isNonNegative()) {
      return rounding == Rounding.UNSIGNED ? Interval.all(type) : new Interval(-bound, bound);
    }
    return rounding == Rounding.CEILING ? new Interval(-bound, 0) : new Interval(0, bound);
  }

  /** Returns the largest absolute value. The range must not hold {@code Long.MIN_VALUE}. */
  public static long magnitude(Interval a) {
    return Math.max(-a.min(), a.max());
  }

  private static Interval add(Interval a, Interval b) {
    return sumOverflows(a.min(), b.min()) || sumOverflows(a.max(), b.max())
        ? Interval.LONG
        : new Interval(a.min() + b.min(), a.max() + b.max());
  }

  private static boolean sumOverflows(long a, long b) {
    return ((a + b ^ a) & (a + b ^ b)) < 0;
  }

  private static Interval subtract(Interval a, Interval b) {
    return b.min() == Long.MIN_VALUE ? Interval.LONG : add(a, new Interval(-b.max(), -b.min()));
  }

  private static Interval multiply(Interval a, Interval b) {
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (long left : new long[] {a.min(), a.max()}) {
      for (long right : new long[] {b.min(), b.max()}) {
        long product = left * right;
        if (Math.multiplyHigh(left, right) != product >> 63) {
          return Interval.LONG;
        }
        low = Math.min(low, product);
        high = Math.max(high, product);
      }
    }
    return new Interval(low, high);
  }

  private static Interval and(Interval a, Interval b) {
    if (a.isNonNegative() && b.isNonNegative()) {
      return new Interval(0, Math.min(a.max(), b.max()));
    }
    if (a.isNonNegative() || b.isNonNegative()) {
      return new Interval(0, a.isNonNegative() ? a.max() : b.max());
    }
    return sameWidth(a.union(b));
  }

  /** A bitwise operation leaves the copies of the sign bit equal to each other. */
  private static Interval sameWidth(Interval operands) {
    long mask = (1L << operands.magnitudeBits()) - 1;
    return new Interval(operands.isNonNegative() ? 0 : ~mask, mask);
  }

  private static Interval shift(Operator operator, NumberType type, Interval a, Interval counts) {
    boolean keepsSign = operator == Operator.SHIFT_RIGHT || a.isNonNegative();
    if (counts.min() != counts.max()) {
      return operator != Operator.SHIFT_LEFT && keepsSign ? a.union(ZERO) : Interval.LONG;
    }
    int count = (int) counts.min() & type.bits() - 1;
    if (operator == Operator.SHIFT_LEFT) {
      return multiply(a, new Interval(1L << count, 1L << count));
    }
    if (keepsSign || count == 0) {
      return new Interval(a.min() >> count, a.max() >> count);
    }
    return new Interval(0, Interval.all(type).max() >> count - 1);
  }
}
