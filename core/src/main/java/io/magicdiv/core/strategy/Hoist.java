package io.magicdiv.core.strategy;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.loop.Guess;
import io.magicdiv.core.ssa.Loop;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What is worked out in front of a loop: whether it is long enough, and a guess at its divisor.
 * Hoists that do the same have the same {@link #guess}, and are emitted once.
 *
 * @param entryTests the tests, in order, that this entry of the loop repays any preparation
 * @param divisorTests the tests, in order, that the guessed divisor is a general one
 */
public record Hoist(Guess divisor, List<Condition> entryTests, List<Condition> divisorTests) {
  /** The guess when the divisor tests fail: a general divisor that no program is likely to use. */
  public static final int FALLBACK = 0x7A5F3C91;

  public Loop loop() {
    return divisor.source().loop();
  }

  /**
   * Returns the input that is 1 if the entry tests held, and else 0. Where loops are always short,
   * the JIT folds it away.
   */
  public Expr ready() {
    return Expr.input("ready " + guess().name(), NumberType.INT);
  }

  /** Returns the input that stands for the guess in a plan's arms. */
  public Expr guess() {
    StringBuilder name =
        new StringBuilder().append(loop().header().order()).append(divisor.likelyValue());
    for (List<Condition> tests : List.of(entryTests, divisorTests)) {
      for (Condition test : tests) {
        name.append(' ').append(test.left()).append(test.comparison()).append(test.right());
      }
    }
    return Expr.input(name.toString(), divisor.likelyValue().type());
  }

  /** Returns the largest parts of the graphs that depend on this hoist's inputs and on no other. */
  public Set<Expr> valuesIn(List<Expr> roots) {
    List<Expr> inputs = List.of(ready(), guess());
    Set<Expr> values = new LinkedHashSet<>(inputs);
    values.addAll(Graphs.partsOver(inputs, roots));
    return values;
  }
}
