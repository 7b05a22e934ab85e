package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import java.util.List;

/**
 * Divides {@code (long) a * b} by an {@code int}, and never forms the {@code long}. From JDK 21 on,
 * C2 vectorises this with AVX2, which cannot multiply {@code long}s.
 */
public final class SplitProduct extends Sequence {
  public static final Sequence INSTANCE = new SplitProduct();

  private SplitProduct() {
    super(
        "split-product",
        """
        It is tested that a and b are not negative, and that one is at most d. So a*b/d fits an int.
        Let q = trunc(a * b * ((1 - 2^-50) / d)). The three roundings are 2^-53 each, so the estimate
        lies below a*b/d by less than 2^-49 of it, and q is the quotient or one less.
        Then t = a*b - q*d - d lies in [-d, d), so 32-bit arithmetic gives it exactly.
        If t >= 0, the quotient is q + 1 and the remainder t. Otherwise they are q and t + d.
        """);
  }

  /** Returns whether x is the product of two {@code int}s. */
  public static boolean covers(Expr x) {
    return x.operator() == Operator.MULTIPLY
        && x.type() == NumberType.LONG
        && isInt(x.operands().get(0))
        && isInt(x.operands().get(1));
  }

  private static boolean isInt(Expr factor) {
    return factor.isConstant()
        ? Interval.INT.contains(factor.bits())
        : factor.operator() == Operator.CONVERT
            && factor.operands().get(0).type() == NumberType.INT;
  }

  @Override
  List<Condition> divisorTests(Expr d) {
    return List.of(Condition.of(d.ushr(31), Comparison.EQUAL, 0));
  }

  @Override
  List<Condition> conditions(Dividend x, Expr d) {
    Expr a = factor(x, 0);
    Expr b = factor(x, 1);
    Expr bothLarger = d.to(NumberType.INT).minus(a).and(d.to(NumberType.INT).minus(b));
    return List.of(Condition.of(a.or(b).or(bothLarger), Comparison.GREATER_OR_EQUAL, 0));
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    return estimate(x, d).plus(1).plus(excess(x, d).sign()).to(NumberType.LONG);
  }

  @Override
  Expr remainder(Dividend x, Expr d) {
    Expr excess = excess(x, d);
    return excess.plus(excess.sign().and(d.to(NumberType.INT))).to(NumberType.LONG);
  }

  @Override
  boolean testsForNegatives() {
    return true;
  }

  private static Expr excess(Dividend x, Expr d) {
    return factor(x, 0)
        .times(factor(x, 1))
        .minus(estimate(x, d).plus(1).times(d.to(NumberType.INT)));
  }

  private static Expr estimate(Dividend x, Expr d) {
    return factor(x, 0)
        .to(NumberType.DOUBLE)
        .times(factor(x, 1).to(NumberType.DOUBLE))
        .times(Expr.ofDouble(1 - 0x1p-50).over(d.to(NumberType.DOUBLE)))
        .to(NumberType.INT);
  }

  private static Expr factor(Dividend x, int side) {
    return x.value().operands().get(side).to(NumberType.INT);
  }
}
