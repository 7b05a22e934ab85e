package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Expr;

/**
 * Divides a signed dividend by a positive constant with the ordinary instruction, which the JIT
 * reduces. It is the least bytecode, so a small method stays small enough to inline.
 */
public final class JitConstant extends Sequence {
  public static final Sequence INSTANCE = new JitConstant();

  private JitConstant() {
    super("jit-constant", "The division is Java's own, by a divisor that is not zero.\n");
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    return x.value().over(d);
  }
}
