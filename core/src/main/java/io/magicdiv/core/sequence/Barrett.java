package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Operator;
import java.util.List;

/**
 * Reduces a signed {@code long} with the least latency, for a remainder that feeds the next
 * dividend. The rare correction is left to a branch, which keeps it off the critical path.
 */
public final class Barrett extends Sequence {
  public static final Sequence INSTANCE = new Barrett();

  private Barrett() {
    super(
        "barrett",
        """
        m = 2 * floor(2^63 / d) is less than 2 below 2^64 / d. So x*m / 2^64 lies nearer to zero
        than x/d, by less than 1, and q = multiplyHigh(x, m) - sign(x) is the truncated quotient
        or one step nearer to zero. Then r = x - q*d lies between 0 and x, and cannot overflow.
        It is congruent to x, so it is the remainder iff -d < r < d, which is tested.
        """);
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    return x.correctSign(floor(x, d));
  }

  @Override
  Expr remainder(Dividend x, Expr d) {
    Expr value = x.value();
    Expr adjusted = x.mayBeNegative() ? value.minus(value.sign().and(d)) : value;
    return adjusted.minus(floor(x, d).times(d));
  }

  @Override
  List<Condition> conditions(Dividend x, Expr d) {
    Expr remainder = remainder(x, d);
    Condition below = new Condition(remainder, Comparison.LESS, d);
    return x.mayBeNegative()
        ? List.of(below, new Condition(remainder, Comparison.GREATER, d.negate()))
        : List.of(below);
  }

  private static Expr floor(Dividend x, Expr d) {
    return x.value().with(Operator.MULTIPLY_HIGH, Expr.ofLong(Long.MAX_VALUE).over(d).shl(1));
  }
}
