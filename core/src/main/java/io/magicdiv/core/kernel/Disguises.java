package io.magicdiv.core.kernel;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.expr.Substitution;
import io.magicdiv.core.loop.Assignment;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.Reduction;
import io.magicdiv.core.target.Jit;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Mixes {@link Kernel#HIDDEN_ZERO} into the shapes that often keep C2 from vectorising. It turns a
 * multiply by 3 or 10 into shifts. And where both operands of a sum or the like come from the same
 * operator, it confuses the left one of a trip with the right one of the next. It also regroups
 * {@code sum + (a - b)} into something that is no reduction, and sees no gain in vectors for a sum
 * of bare elements.
 */
final class Disguises extends Substitution {
  private final LoopModel model;

  /** Returns a vector pass, with each reduction written as its variable and one term. */
  static Pass of(LoopModel model, Pass plain) {
    return withTermsHidden(model, plain, plain.with(new Disguises(model)), true);
  }

  /** Returns a scalar pass that is safe even if C2 does vectorise it. */
  static Pass ofScalar(LoopModel model, Pass plain) {
    return withTermsHidden(model, plain, plain.with(new Substitution(Map.of())), false);
  }

  /** Each reduction gets a term of its own, since a shared one can make C2 abort the JVM. */
  private static Pass withTermsHidden(LoopModel model, Pass plain, Pass pass, boolean inVectors) {
    Set<Expr> shared = Graphs.sharedNodes(plain.roots());
    for (int index = 0; index < pass.assignments().size(); index++) {
      Expr variable = pass.assignments().get(index).variable();
      Reduction reduction = Reduction.of(variable, plain.assignments().get(index).value());
      if (reduction != null
          && model.stride(variable) == null
          && !model.isInvariant(reduction.term())) {
        Operator operator = reduction.operator();
        Expr term = inVectors ? new Disguises(model).apply(reduction.term()) : reduction.term();
        boolean hides =
            term.operands().isEmpty()
                || shared.contains(reduction.term())
                || inVectors && regroups(operator, term.operator());
        if (hides || inVectors) {
          pass.assignments()
              .set(
                  index,
                  new Assignment(
                      variable,
                      variable.with(
                          operator,
                          hides ? hidden(term, operator, Kernel.HIDDEN_ZERO.shl(index)) : term)));
        }
      }
    }
    return pass;
  }

  private static boolean regroups(Operator reduction, Operator term) {
    return term == reduction
        || reduction == Operator.ADD
            && (term == Operator.SUBTRACT || term == Operator.NEGATE || term == Operator.XOR);
  }

  /** Returns the value behind an operator that is neither its own nor its user's. */
  private static Expr hidden(Expr value, Operator user, Expr hiddenZero) {
    Expr zero = hiddenZero.to(value.type());
    return user == Operator.XOR || value.operator() == Operator.XOR
        ? user == Operator.OR || value.operator() == Operator.OR
            ? value.minus(zero)
            : value.or(zero)
        : value.xor(zero);
  }

  private Disguises(LoopModel model) {
    super(Map.of());
    this.model = model;
  }

  @Override
  protected Expr rebuild(Expr node, List<Expr> operands) {
    if (node.operator().isCommutative() && node.type().isInteger() && model.stride(node) == null) {
      Expr zero = Kernel.HIDDEN_ZERO.to(node.type());
      for (int side = 0; side < 2 && node.operator() == Operator.MULTIPLY; side++) {
        Expr factor = operands.get(side);
        if (factor.isConstant() && Jit.isFragile(factor.bits())) {
          operands.set(side, zero.plus(factor));
        }
      }
      Expr right = operands.get(1);
      if (right.operator() == operands.get(0).operator()
          && !right.equals(operands.get(0))
          && isComputed(node.operands().get(0))
          && isComputed(node.operands().get(1))
          && !operands.get(0).operands().contains(right)
          && !right.operands().contains(operands.get(0))) {
        operands.set(1, hidden(right, node.operator(), Kernel.HIDDEN_ZERO));
      }
    }
    return super.rebuild(node, operands);
  }

  private boolean isComputed(Expr value) {
    return !value.operands().isEmpty() && !model.isInvariant(value);
  }
}
