package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import java.util.List;

/**
 * One way to divide without the division instruction.
 *
 * <p>Unless a sequence says otherwise, it needs a <em>general</em> divisor: one that is positive
 * and no power of two, so at least 3. {@link Division#generalDivisor} tests that. In the proofs,
 * {@code l = ceil(log2 d)}, so {@code 2^(l-1) < d < 2^l}.
 */
public abstract class Sequence {
  private final String name;
  private final String proof;

  Sequence(String name, String proof) {
    this.name = name;
    this.proof = proof;
  }

  /** Returns the name that reports use. */
  public final String name() {
    return name;
  }

  /** Returns why the result is exact, in lines of plain text. */
  public final String proof() {
    return proof;
  }

  /** Returns whether the sequence takes {@code int} operands only. */
  boolean isIntOnly() {
    return false;
  }

  /** Returns whether the {@link #conditions} fail for every negative dividend. */
  boolean testsForNegatives() {
    return false;
  }

  /** Returns the truncated or unsigned quotient. */
  abstract Expr quotient(Dividend x, Expr d);

  Expr remainder(Dividend x, Expr d) {
    return x.value().minus(quotient(x, d).times(d));
  }

  /** For negative x and positive d, {@code floor(x / d) = ~(~x / d)}. */
  Expr floorQuotient(Dividend x, Expr d) {
    return quotient(x.complemented(), d).xor(x.value().sign());
  }

  Expr floorRemainder(Dividend x, Expr d) {
    return x.value().minus(floorQuotient(x, d).times(d));
  }

  /** Returns what must be tested of the divisor, beyond its being general. */
  List<Condition> divisorTests(Expr d) {
    return List.of();
  }

  /**
   * Returns whether the remainder is only zero when the true one is, so that nothing else may be
   * asked of it.
   */
  public boolean testsZeroOnly() {
    return false;
  }

  /** Returns what must be tested for each dividend before the results may be used. */
  List<Condition> conditions(Dividend x, Expr d) {
    return List.of();
  }
}
