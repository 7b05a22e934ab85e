package io.magicdiv.core.strategy;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.target.Jit;
import io.magicdiv.core.target.Target;
import java.util.List;

/**
 * Keeps C2 from vectorising a program's own loop where that {@linkplain Jit#mayAbortOnReductions
 * could abort the JVM}. The divider did so before. In its place comes a test that always holds, but
 * that C2 must make on every trip: it vectorises no loop with a branch.
 */
public final class ScalarGuard {
  private final Jit jit;
  private final Rounding rounding;
  private final Surroundings surroundings;

  public ScalarGuard(Target target, Rounding rounding, Surroundings surroundings) {
    this.jit = new Jit(target);
    this.rounding = rounding;
    this.surroundings = surroundings;
  }

  /** Returns whether code that computes a result from the dividend {@code x} needs the guard. */
  public boolean isNeeded(Expr x, Expr result) {
    if (!jit.mayAbortOnReductions() || surroundings == Surroundings.PLAIN_LOOP) {
      return false;
    }
    for (Expr node : Graphs.dependents(List.of(x), List.of(result))) {
      if (jit.neverVectorises(node)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns whether the guard should vanish if inlining shows C2 the divisor. It would then have
   * vectorised a plain division too. But the least change to a loop with a reduction can decide
   * whether it aborts.
   */
  public boolean mayFold() {
    return rounding == Rounding.TRUNCATE && surroundings != Surroundings.BESIDE_REDUCTION;
  }

  /**
   * Returns the value to compare with zero. Bit 1 of a square is zero, and so is the complement of
   * a bit that is set.
   */
  public Expr zero(Expr x, Expr d) {
    Expr dividend = x.to(NumberType.INT);
    Expr divisor = d.to(NumberType.INT);
    return mayFold()
        ? divisor.times(divisor).shl(30).shr(31).and(dividend)
        : dividend.or(Expr.ofInt(1)).xor(Expr.ofInt(-1)).and(1);
  }
}
