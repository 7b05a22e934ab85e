package io.magicdiv.core.planning;

import io.magicdiv.core.analysis.Operation;
import io.magicdiv.core.analysis.SiteFacts;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Divisibility;
import io.magicdiv.core.arithmetic.Division;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.Formula;
import io.magicdiv.core.arithmetic.NumberType;
import io.magicdiv.core.arithmetic.Operator;
import io.magicdiv.core.arithmetic.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One way to compute a site's result, taken if all its guards hold.
 *
 * @param partnerResult the result of the site's partner, if it has one
 */
public record Arm(List<Condition> guards, Expr result, @Nullable Expr partnerResult) {
  /** Returns the input that stands for the dividend. */
  public static Expr dividend(Operation operation) {
    return Expr.input("x", operation.type());
  }

  /** Returns the input that stands for the divisor that the site is given. */
  public static Expr divisor(Operation operation) {
    return Expr.input("d", operation.divisorType());
  }

  /** Returns an arm that divides by {@code divisor}, which the guards must tie to the real one. */
  static Arm of(
      SiteFacts site, List<Condition> guards, Division division, Sequence sequence, Expr divisor) {
    Operation operation = site.operation();
    Formula formula = division.formula(sequence, dividend(operation), divisor.to(operation.type()));
    List<Condition> all = new ArrayList<>(guards);
    all.addAll(formula.conditions());
    Expr own = operation.remainder() ? formula.remainder() : formula.quotient();
    Expr other = operation.remainder() ? formula.quotient() : formula.remainder();
    SiteFacts partner = site.partner();
    return new Arm(
        all,
        own.to(operation.resultType()),
        partner == null ? null : other.to(partner.operation().resultType()));
  }

  /** Returns an arm whose result is zero exactly when the remainder is. */
  static Arm zeroTest(
      Operation operation, List<Condition> guards, Division division, Expr divisor) {
    Expr residue =
        Divisibility.residue(division, dividend(operation), divisor.to(operation.type()));
    return new Arm(guards, residue, null);
  }

  /**
   * Returns whether C2 multiplies by the constant with two shifts, or a shift and a subtraction.
   */
  static boolean isFragile(long multiplier) {
    long size = Math.abs(multiplier);
    return Long.bitCount(size) == 2 || size > 1 && Long.bitCount(size + 1) == 1;
  }

  /** Returns the {@code int} constants whose multiplies could keep C2 from vectorising the arm. */
  Set<Expr> fragileMultipliers() {
    Set<Expr> fragile = new HashSet<>();
    for (Expr node : Expr.nodes(roots())) {
      if (node.operator() == Operator.MULTIPLY && node.type() == NumberType.INT) {
        Expr multiplier = node.operands().get(1);
        if (multiplier.isConstant() && isFragile(multiplier.bits())) {
          fragile.add(multiplier);
        }
      }
    }
    return fragile;
  }

  /** Returns this arm with {@link Hoist#hiddenZero} added to its fragile multipliers. */
  Arm hidingMultipliers(Expr zero) {
    Map<Expr, Expr> hidden = new HashMap<>();
    for (Expr multiplier : fragileMultipliers()) {
      hidden.put(multiplier, zero.plus(multiplier));
    }
    return new Arm(
        guards,
        result.substitute(hidden),
        partnerResult == null ? null : partnerResult.substitute(hidden));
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
