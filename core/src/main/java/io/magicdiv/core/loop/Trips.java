package io.magicdiv.core.loop;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.ssa.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An estimate, made in front of a loop, that it will run {@code distance / step} times. Both are of
 * one type and may wrap: a wrong estimate costs only time.
 */
public record Trips(Expr distance, Expr step) {
  static @Nullable Trips of(Counter counter, Loop loop, EarlyValues early) {
    Expr position = early.initial(counter.position(), loop);
    Expr bound = early.invariant(counter.bound());
    if (position == null || bound == null) {
      return null;
    }
    Expr added = sum(counter.steps(), position.type(), early);
    Expr subtracted = sum(counter.backSteps(), position.type(), early);
    if (added == null || subtracted == null) {
      return null;
    }
    Expr step = added.minus(subtracted);
    if (counter.continuesIf() == Comparison.NOT_EQUAL && !step.isConstant()) {
      return null;
    }
    boolean rises =
        switch (counter.continuesIf()) {
          case LESS, LESS_OR_EQUAL -> true;
          case NOT_EQUAL -> step.bits() > 0;
          default -> false;
        };
    Expr distance = rises ? bound.minus(position) : position.minus(bound);
    boolean inclusive = counter.continuesIf().holds(0, 0);
    return new Trips(
        inclusive && distance.isConstant() ? distance.plus(1) : distance,
        rises ? step : step.negate());
  }

  private static @Nullable Expr sum(List<Value> terms, NumberType type, EarlyValues early) {
    Expr sum = Expr.constant(type, 0);
    for (Value term : terms) {
      Expr value = early.invariant(term);
      if (value == null) {
        return null;
      }
      sum = value.to(type).plus(sum);
    }
    return sum;
  }

  public Condition atLeast(int count) {
    Expr needed = step.times(Expr.constant(step.type(), count));
    return new Condition(distance, Comparison.GREATER_OR_EQUAL, needed);
  }

  /** Returns the trips of this loop in all the trips of one around it. */
  public Trips times(Trips outer) {
    return new Trips(
        distance.to(NumberType.LONG).times(outer.distance.to(NumberType.LONG)),
        step.to(NumberType.LONG).times(outer.step.to(NumberType.LONG)));
  }
}
