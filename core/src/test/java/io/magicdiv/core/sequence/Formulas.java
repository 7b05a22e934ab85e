package io.magicdiv.core.sequence;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operands;
import java.util.List;
import java.util.Map;

/** Evaluates formulas against the JDK's own results. */
final class Formulas {
  private Formulas() {}

  /** Checks the sequence with the divisor as a literal and as a run-time value. */
  static boolean check(Sequence sequence, Division division, long x, long d) {
    NumberType type = division.type();
    checkFormula(
        division.formula(sequence, Expr.input("x", type), Expr.constant(type, d)), division, x, d);
    return checkFormula(
        division.formula(sequence, Expr.input("x", type), Expr.input("d", type)), division, x, d);
  }

  /** Returns whether the formula's conditions hold, and if so checks its results. */
  static boolean checkFormula(Formula formula, Division division, long x, long d) {
    NumberType type = division.type();
    Map<Expr, Expr> inputs =
        Map.of(
            Expr.input("x", type),
            Expr.constant(type, x),
            Expr.input("d", type),
            Expr.constant(type, d));
    for (Condition test : formula.conditions()) {
      if (!new Condition(
              test.left().substitute(inputs), test.comparison(), test.right().substitute(inputs))
          .isTrue()) {
        return false;
      }
    }
    assertThat(
            List.of(formula.quotient().substitute(inputs), formula.remainder().substitute(inputs)))
        .as("%d by %d", x, d)
        .isEqualTo(
            List.of(
                Expr.constant(type, Operands.quotient(division.rounding(), type, x, d)),
                Expr.constant(type, Operands.remainder(division.rounding(), type, x, d))));
    return true;
  }
}
