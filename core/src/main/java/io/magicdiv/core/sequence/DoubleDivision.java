package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import java.util.List;

/**
 * Divides an {@code int} by a divisor that varies, with the plain casts that C2 vectorises from JDK
 * 21 on.
 */
public final class DoubleDivision extends Sequence {
  public static final Sequence INSTANCE = new DoubleDivision();

  private DoubleDivision() {
    super(
        "double-division",
        """
        Both operands convert exactly. If x/d is whole, it is representable and so computed exactly.
        If not, it is at least 1/|d| from each integer, while rounding moves it by at most
        |x/d| * 2^-53 < 1/|d|. So truncation gives the quotient, unless the cast saturates: for a
        divisor of 0, for MIN_VALUE / -1, and for an unsigned quotient by 1. Those are tested for.
        """);
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    return Reciprocal.converted(x, x.value(), NumberType.DOUBLE)
        .over(Reciprocal.converted(x, d, NumberType.DOUBLE))
        .to(NumberType.INT);
  }

  @Override
  List<Condition> conditions(Dividend x, Expr d) {
    Condition divisor = Condition.of(x.unsigned() ? d.ushr(1) : d, Comparison.NOT_EQUAL, 0);
    return !x.unsigned() && x.range().contains(Integer.MIN_VALUE)
        ? List.of(divisor, Condition.of(x.value(), Comparison.NOT_EQUAL, Integer.MIN_VALUE))
        : List.of(divisor);
  }
}
