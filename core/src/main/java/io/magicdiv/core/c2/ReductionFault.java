package io.magicdiv.core.c2;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.target.Jit;
import io.magicdiv.core.target.Target;

/** Says where C2 has the fault, and what it cannot vectorise there. */
public record ReductionFault(Target target) {
  /** The last release that is known to vectorise no cast at all. */
  private static final int NO_CASTS_UNTIL = 17;

  /** Releases 17, 20 and 21 abort on a few in a hundred loops that share a reduction's term. */
  public boolean isPresent() {
    return target.release() < Jit.SAFE_REDUCTIONS_SINCE;
  }

  /** Returns whether the operation is scalar for certain, on any processor, in those releases. */
  boolean neverVectorises(Expr operation) {
    boolean castsAreScalar = target.isExact() && target.release() <= NO_CASTS_UNTIL;
    return switch (operation.operator()) {
      case MULTIPLY_HIGH, UNSIGNED_MULTIPLY_HIGH -> true;
      // C2 multiplies in twice the width.
      case DIVIDE ->
          operation.type().isInteger()
              && Long.bitCount(operation.operands().get(1).bits()) != 1
              && (castsAreScalar || operation.type() == NumberType.LONG);
      case MULTIPLY ->
          castsAreScalar
              && operation.type() == NumberType.LONG
              && operation.operands().get(0).operator() == Operator.CONVERT;
      default -> false;
    };
  }
}
