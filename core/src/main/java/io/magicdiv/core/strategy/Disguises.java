package io.magicdiv.core.strategy;

import io.magicdiv.core.expr.Expr;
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
 * {@code sum + (a - b)} into something that is no reduction.
 */
final class Disguises extends Substitution {
  private static final Set<Operator> COMMUTATIVE =
      Set.of(
          Operator.ADD,
          Operator.MULTIPLY,
          Operator.AND,
          Operator.OR,
          Operator.XOR,
          Operator.MIN,
          Operator.MAX);

  private final LoopModel model;

  /** Returns the pass, with each reduction written as its variable and one term. */
  static Pass of(LoopModel model, Pass plain) {
    Pass pass = plain.with(new Disguises(model));
    for (int index = 0; index < pass.assignments().size(); index++) {
      Expr variable = pass.assignments().get(index).variable();
      Reduction reduction = Reduction.of(variable, plain.assignments().get(index).value());
      if (reduction != null && model.stride(variable) == null) {
        Expr term = new Disguises(model).apply(reduction.term());
        boolean regroups =
            term.operator() == reduction.operator()
                || reduction.operator() == Operator.ADD
                    && (term.operator() == Operator.SUBTRACT
                        || term.operator() == Operator.NEGATE
                        || term.operator() == Operator.XOR);
        pass.assignments()
            .set(
                index,
                new Assignment(
                    variable,
                    variable.with(
                        reduction.operator(),
                        regroups ? hidden(term, reduction.operator()) : term)));
      }
    }
    return pass;
  }

  /** Returns the value behind an operator that is neither its own nor its user's. */
  private static Expr hidden(Expr value, Operator user) {
    Expr zero = Kernel.HIDDEN_ZERO.to(value.type());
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
    if (COMMUTATIVE.contains(node.operator())
        && node.type().isInteger()
        && model.stride(node) == null) {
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
        operands.set(1, hidden(right, node.operator()));
      }
    }
    return super.rebuild(node, operands);
  }

  private boolean isComputed(Expr value) {
    return !value.operands().isEmpty() && !model.isInvariant(value);
  }
}
