package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import java.util.ArrayList;
import java.util.List;

/**
 * A kind of division, which any {@link Sequence} can carry out.
 *
 * @param range the dividend's values, as signed numbers
 */
public record Division(Rounding rounding, NumberType type, Interval range) {
  /** Returns the division of any dividend of the type. */
  public static Division of(Rounding rounding, NumberType type) {
    return new Division(rounding, type, Interval.all(type));
  }

  /** Returns whether the 32-bit sequences apply: a {@code long} may fit, signed or unsigned. */
  public boolean fitsInt() {
    return type == NumberType.INT
        || Interval.UNSIGNED_INT.contains(range)
        || rounding != Rounding.UNSIGNED && Interval.INT.contains(range);
  }

  public boolean mayBeNegative() {
    return rounding != Rounding.UNSIGNED && !range.isNonNegative();
  }

  /** Returns the test that {@code d} is a general divisor of the width that the sequence takes. */
  public List<Condition> generalDivisor(Sequence sequence, Expr d) {
    List<Condition> tests = new ArrayList<>();
    if (type == NumberType.LONG && sequence.isIntOnly()) {
      tests.add(Condition.of(d.ushr(31), Comparison.EQUAL, 0));
    } else if (type == NumberType.LONG
        || !dividend(d, false).unsigned()
        || sequence.testsZeroOnly()) {
      tests.add(Condition.of(d, Comparison.GREATER, 0));
    }
    tests.add(Condition.of(d.and(d.minus(1)), Comparison.NOT_EQUAL, 0));
    tests.addAll(sequence.divisorTests(d));
    return tests;
  }

  /**
   * Returns what to test of each divisor, besides the formula's conditions, where the divisor
   * varies.
   */
  public List<Condition> varyingDivisor(Sequence sequence, Expr d) {
    List<Condition> tests = new ArrayList<>(sequence.divisorTests(d));
    // An unsigned estimate by 1 would saturate. Only truncation is the same for a negative divisor.
    boolean unsigned = dividend(d, false).unsigned();
    if (sequence instanceof Estimate
        || !unsigned && rounding != Rounding.TRUNCATE && sequence instanceof DoubleDivision) {
      tests.add(Condition.of(d, Comparison.GREATER, unsigned ? 1 : 0));
    }
    return tests;
  }

  /** Returns whether the sequence takes the constant {@code d} as a general divisor. */
  public boolean isGeneralDivisor(Sequence sequence, long d) {
    for (Condition test : generalDivisor(sequence, Expr.constant(type, d))) {
      if (!test.isTrue()) {
        return false;
      }
    }
    return true;
  }

  /** Returns the shortest scalar sequence for a general divisor that the Java release can link. */
  public Sequence scalarSequence(int release) {
    return fitsInt() ? Wide.PLAIN : High.forRelease(release);
  }

  /**
   * Returns the sequence for a positive constant: Java's own division, where the JIT does as well.
   */
  public Sequence sequenceForConstant(long d, int release) {
    if (Long.bitCount(d) == 1) {
      return rounding == Rounding.TRUNCATE ? JitConstant.INSTANCE : Shift.INSTANCE;
    }
    boolean plainInt = type == NumberType.INT && rounding == Rounding.TRUNCATE;
    if (!plainInt && fitsInt() && isGeneralDivisor(Wide.PLAIN, d)) {
      return Wide.PLAIN;
    }
    return rounding == Rounding.UNSIGNED ? High.forRelease(release) : JitConstant.INSTANCE;
  }

  /** Returns the results for operands of this division's type. */
  public Formula formula(Sequence sequence, Expr dividend, Expr divisor) {
    Dividend x = dividend(dividend, sequence.isIntOnly());
    Expr d = divisor.to(x.value().type());
    if (sequence.testsZeroOnly()) {
      return new Formula(List.of(), sequence.quotient(x, d), sequence.remainder(x, d));
    }
    if (rounding == Rounding.FLOOR && x.mayBeNegative() && !sequence.testsForNegatives()) {
      Expr floor = sequence.floorQuotient(x, d);
      Expr modulus = sequence.floorRemainder(x, d);
      return new Formula(
          sequence.conditions(x.complemented(), d), floor.to(type), modulus.to(type));
    }
    Expr quotient = sequence.quotient(x, d);
    Expr remainder = sequence.remainder(x, d);
    if (rounding == Rounding.CEILING) {
      Expr roundsUp = remainder.negate().sign();
      quotient = quotient.minus(roundsUp);
      remainder = remainder.minus(roundsUp.and(d));
    }
    return new Formula(sequence.conditions(x, d), quotient.to(type), remainder.to(type));
  }

  /** Describes {@code x}, as an {@code int} if {@code asInt}, which needs {@link #fitsInt}. */
  Dividend dividend(Expr x, boolean asInt) {
    if (asInt && type == NumberType.LONG) {
      boolean usesTopBit = !Interval.INT.contains(range);
      return new Dividend(x.to(NumberType.INT), usesTopBit, usesTopBit ? Interval.INT : range);
    }
    boolean unsigned = rounding == Rounding.UNSIGNED && !range.isNonNegative();
    return new Dividend(x, unsigned, unsigned ? Interval.all(type) : range);
  }
}
