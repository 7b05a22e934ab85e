package io.magicdiv.core.strategy;

import io.magicdiv.core.c2.ScalarGuard;
import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.sequence.Formula;
import io.magicdiv.core.sequence.Sequence;
import io.magicdiv.core.ssa.DivisionKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way to compute a site's result, taken if all its guards hold.
 *
 * @param partnerResult the result of the site's partner, if it has one
 * @param testsZeroOnly whether the result is merely zero when the true one is
 */
public record Arm(
    List<Condition> guards, Expr result, @Nullable Expr partnerResult, boolean testsZeroOnly) {
  /** Returns the input that stands for the dividend. */
  public static Expr dividend(DivisionKind operation) {
    return dividend(operation.type());
  }

  static Expr dividend(NumberType type) {
    return Expr.input("x", type);
  }

  /** Returns the input that stands for the divisor that the site is given. */
  public static Expr divisor(DivisionKind operation) {
    return Expr.input("d", operation.divisorType());
  }

  /** Returns an arm that divides by {@code divisor}, which the guards must tie to the real one. */
  static Arm of(
      SiteFacts site, List<Condition> guards, Division division, Sequence sequence, Expr divisor) {
    DivisionKind operation = site.operation();
    Formula formula = division.formula(sequence, dividend(operation), divisor.to(operation.type()));
    List<Condition> all = new ArrayList<>(guards);
    all.addAll(formula.conditions());
    Expr own = operation.remainder() ? formula.remainder() : formula.quotient();
    Expr other = operation.remainder() ? formula.quotient() : formula.remainder();
    SiteFacts partner = site.partner();
    return new Arm(
        all,
        own.to(operation.resultType()),
        partner == null ? null : other.to(partner.operation().resultType()),
        sequence.testsZeroOnly());
  }

  /** Returns the arm, with one more guard if it needs that. */
  Arm keptScalar(ScalarGuard guard, DivisionKind operation) {
    Expr x = dividend(operation);
    if (!guard.isNeeded(x, result)) {
      return this;
    }
    List<Condition> all = new ArrayList<>(guards);
    all.add(Condition.of(guard.zero(x, divisor(operation)), Comparison.EQUAL, 0));
    return new Arm(all, result, partnerResult, testsZeroOnly);
  }

  /** Returns every expression that the arm evaluates, in order. */
  public List<Expr> roots() {
    List<Expr> roots = Condition.sides(guards);
    if (partnerResult != null) {
      roots.add(partnerResult);
    }
    roots.add(result);
    return roots;
  }
}
