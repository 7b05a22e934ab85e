package io.magicdiv.core.planning;

import io.magicdiv.core.analysis.EarlyValues;
import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.analysis.Read;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Expr;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A guess at a divisor, made in front of a loop. Sites with the same guess share it. */
public final class Hoist {
  /** The guess when the conditions fail: a general divisor that no program is likely to use. */
  public static final int FALLBACK = 0x7A5F3C91;

  private final EarlyValues early;
  private final Expr divisor;
  private final List<Condition> conditions;
  private final Expr guess;

  Hoist(EarlyValues early, Expr divisor, List<Condition> conditions, int number) {
    this.early = early;
    this.divisor = divisor;
    this.conditions = conditions;
    this.guess = Expr.input("g" + number, divisor.type());
  }

  public Loop loop() {
    return early.loop();
  }

  /** Returns how to fetch an input of {@link #divisor} or of {@link #conditions}. */
  public Read read(Expr input) {
    return early.read(input);
  }

  public Expr divisor() {
    return divisor;
  }

  /** Returns the tests, in order, that the loop is long enough and the divisor a general one. */
  public List<Condition> conditions() {
    return conditions;
  }

  /** Returns the input that stands for the guess in a plan's arms. */
  public Expr guess() {
    return guess;
  }

  boolean sameAs(Hoist other) {
    boolean same =
        early == other.early
            && divisor.equals(other.divisor)
            && Condition.sides(conditions).equals(Condition.sides(other.conditions));
    for (int index = 0; same && index < conditions.size(); index++) {
      same = conditions.get(index).comparison() == other.conditions.get(index).comparison();
    }
    return same;
  }

  /** Returns the largest parts of the graphs that depend on the guess and on no other input. */
  public Set<Expr> valuesIn(List<Expr> roots) {
    Set<Expr> early = new HashSet<>(List.of(guess));
    Set<Expr> kept = new LinkedHashSet<>(List.of(guess));
    for (Expr node : Expr.nodes(roots)) {
      boolean isEarly = !node.operands().isEmpty();
      for (Expr operand : node.operands()) {
        isEarly &= operand.isConstant() || early.contains(operand);
      }
      if (isEarly) {
        early.add(node);
      } else {
        kept.addAll(node.operands());
      }
    }
    kept.addAll(roots);
    kept.retainAll(early);
    return kept;
  }
}
