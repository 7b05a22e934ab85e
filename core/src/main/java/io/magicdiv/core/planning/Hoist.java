package io.magicdiv.core.planning;

import io.magicdiv.core.analysis.EarlyValues;
import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.arithmetic.Comparison;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.NumberType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is worked out in front of a loop: whether it is long enough, and perhaps a guess at its
 * divisor. Sites that need the same share it.
 */
public final class Hoist {
  /** The guess when the divisor tests fail: a general divisor that no program is likely to use. */
  public static final int FALLBACK = 0x7A5F3C91;

  private final EarlyValues early;
  private final List<Condition> entryTests;
  private final @Nullable Expr divisor;
  private final List<Condition> divisorTests;
  private final Expr ready;
  private final Expr guess;
  private final Expr hiddenZero;

  Hoist(
      EarlyValues early,
      List<Condition> entryTests,
      @Nullable Expr divisor,
      List<Condition> divisorTests,
      int number) {
    this.early = early;
    this.entryTests = entryTests;
    this.divisor = divisor;
    this.divisorTests = divisorTests;
    this.ready = Expr.input("ready" + number, NumberType.INT);
    this.guess = Expr.input("g" + number, divisor == null ? NumberType.INT : divisor.type());
    this.hiddenZero = Expr.input("zero" + number, NumberType.INT);
  }

  public Loop loop() {
    return early.loop();
  }

  /** Returns how to fetch the inputs of the divisor and of the tests. */
  public EarlyValues early() {
    return early;
  }

  /** Returns the tests, in order, that this entry of the loop repays any preparation. */
  public List<Condition> entryTests() {
    return entryTests;
  }

  /** Returns the divisor to guess, or null if the sites need no guess. */
  public @Nullable Expr divisor() {
    return divisor;
  }

  /** Returns the tests, in order, that the divisor is a general one. */
  public List<Condition> divisorTests() {
    return divisorTests;
  }

  /** Returns the input that is 1 if the entry tests held, and else 0. */
  public Expr ready() {
    return ready;
  }

  /** Returns the first guard of every arm. Where loops are always short, the JIT folds it away. */
  Condition isReady() {
    return Condition.of(ready, Comparison.NOT_EQUAL, 0);
  }

  /** Returns the input that stands for the guess in a plan's arms. */
  public Expr guess() {
    return guess;
  }

  /**
   * Returns an input that is zero, though the JIT cannot tell. C2 turns a multiply by a constant
   * such as 3, 10 or 255 into shifts that it then fails to vectorise; adding this prevents that.
   */
  public Expr hiddenZero() {
    return hiddenZero;
  }

  boolean sameAs(Hoist other) {
    return early == other.early
        && Objects.equals(divisor, other.divisor)
        && same(entryTests, other.entryTests)
        && same(divisorTests, other.divisorTests);
  }

  /** A record's own equals would link an invokedynamic, which slows the agent's start-up. */
  private static boolean same(List<Condition> first, List<Condition> second) {
    boolean same = Condition.sides(first).equals(Condition.sides(second));
    for (int index = 0; same && index < first.size(); index++) {
      same = first.get(index).comparison() == second.get(index).comparison();
    }
    return same;
  }

  /** Returns the largest parts of the graphs that depend on this hoist's inputs and on no other. */
  public Set<Expr> valuesIn(List<Expr> roots) {
    Set<Expr> kept = new LinkedHashSet<>(divisor == null ? List.of(ready) : List.of(ready, guess));
    kept.addAll(Expr.partsOver(List.of(ready, guess, hiddenZero), roots));

    return kept;
  }
}
