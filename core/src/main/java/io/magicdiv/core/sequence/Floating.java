package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.expr.Rounding;
import java.util.List;

/**
 * Divides in floating point, for a divisor of either sign that changes all the time. It gives
 * truncated and unsigned results only.
 */
public final class Floating extends Sequence {
  /** The widest magnitude that converts to a {@code double} without a cast. */
  public static final int DOUBLE_BITS = 51;

  private static final int FLOAT_BITS = 22;
  private static final String PROOF =
      """
      With p-bit floating point and |x|, |d| < 2^p, both operands convert exactly. If x/d is whole,
      it is representable and so computed exactly. If not, it is at least 1/|d| from each integer,
      while rounding moves it by at most |x/d| * 2^-p < 1/|d|. So truncation gives the quotient.
      MIN_VALUE / -1 wraps because the cast goes through long. Zero is tested for.
      """;

  private final NumberType precision;
  private final boolean testsWidth;

  private final boolean unsigned;

  private Floating(NumberType precision, boolean testsWidth, boolean unsigned) {
    super(precision.keyword() + "-division", PROOF);
    this.precision = precision;
    this.testsWidth = testsWidth;
    this.unsigned = unsigned;
  }

  /** Returns the cheapest variant that is exact for the division and the divisor's range. */
  public static Floating forOperands(Division division, Interval divisors) {
    Interval both = division.range().union(divisors);
    boolean usesTopBit = division.rounding() == Rounding.UNSIGNED && !both.isNonNegative();
    int bits = usesTopBit ? division.type().bits() : both.magnitudeBits();
    NumberType precision = bits <= FLOAT_BITS ? NumberType.FLOAT : NumberType.DOUBLE;
    return new Floating(precision, bits > DOUBLE_BITS, usesTopBit);
  }

  /** Returns whether the operands may be too wide, so that each pair must be tested. */
  public boolean testsWidth() {
    return testsWidth;
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    NumberType type = d.type();
    Expr quotient = exactly(x.value()).over(exactly(d));
    return quotient.to(precision == NumberType.FLOAT ? type : NumberType.LONG).to(type);
  }

  @Override
  List<Condition> conditions(Dividend x, Expr d) {
    Condition nonZero = Condition.of(d, Comparison.NOT_EQUAL, 0);
    if (!testsWidth) {
      return List.of(nonZero);
    }
    long bias = 1L << DOUBLE_BITS;
    Expr excess =
        unsigned
            ? x.value().or(d).ushr(DOUBLE_BITS)
            : x.value().plus(bias).or(d.plus(bias)).ushr(DOUBLE_BITS + 1);
    return List.of(Condition.of(excess, Comparison.EQUAL, 0), nonZero);
  }

  /**
   * Adds the operand to the significand of 1.5 * 2^(p-1), whose last bit is worth 1, and subtracts
   * that number again. A plain cast would wait for its register's old value on JDK 17 and 21.
   */
  private Expr exactly(Expr operand) {
    boolean single = precision == NumberType.FLOAT;
    Expr base = single ? Expr.ofFloat(0x1.8p23f) : Expr.ofDouble(0x1.8p52);
    Expr integer = operand.to(single ? NumberType.INT : NumberType.LONG);
    if (unsigned && operand.type() == NumberType.INT) {
      integer = operand.zeroExtend();
    }
    return integer.plus(base.bits()).unary(Operator.FROM_BITS, precision).minus(base);
  }
}
