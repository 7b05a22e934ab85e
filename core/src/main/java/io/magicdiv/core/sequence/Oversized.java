package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.IntervalMath;
import java.util.List;

/** Handles a divisor that exceeds every dividend. */
public final class Oversized extends Sequence {
  public static final Sequence INSTANCE = new Oversized();

  private Oversized() {
    super("oversized", "If d > |x|, the truncated quotient is 0 and the remainder is x.\n");
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    return Expr.constant(d.type(), 0);
  }

  @Override
  Expr remainder(Dividend x, Expr d) {
    return x.value();
  }

  @Override
  List<Condition> conditions(Dividend x, Expr d) {
    return List.of(Condition.of(d, Comparison.GREATER, IntervalMath.magnitude(x.range())));
  }
}
