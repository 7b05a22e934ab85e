package io.magicdiv.core.c2;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.target.Target;
import java.util.List;

/**
 * Keeps C2 from vectorising a program's own loop where that could abort the JVM. The divider did so
 * before. In its place comes a test that always holds, but that C2 must make on every trip: it
 * vectorises no loop with a branch.
 */
public final class ScalarGuard {
  private final ReductionFault fault;
  private final Rounding rounding;
  private final Surroundings surroundings;

  public ScalarGuard(Target target, Rounding rounding, Surroundings surroundings) {
    this.fault = new ReductionFault(target);
    this.rounding = rounding;
    this.surroundings = surroundings;
  }

  /** Returns whether code that computes a result from the dividend {@code x} needs the guard. */
  public boolean isNeeded(Expr x, Expr result) {
    if (!fault.isPresent() || surroundings == Surroundings.PLAIN_LOOP) {
      return false;
    }
    for (Expr node : Graphs.dependents(List.of(x), List.of(result))) {
      if (fault.neverVectorises(node)) {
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
  private boolean mayFold() {
    return rounding == Rounding.TRUNCATE && surroundings != Surroundings.BESIDE_REDUCTION;
  }

  /** Returns the value to compare with zero. Bit 1 of a square is zero. */
  public Expr zero(Expr x, Expr d) {
    Expr divisor = d.to(NumberType.INT);
    return mayFold()
        ? divisor.times(divisor).shl(30).shr(31).and(x.to(NumberType.INT))
        : lastingZero(x);
  }

  /** Returns such a value that no constant divisor folds: the complement of a bit that is set. */
  public static Expr lastingZero(Expr x) {
    return x.to(NumberType.INT).or(Expr.ofInt(1)).xor(Expr.ofInt(-1)).and(1);
  }
}
