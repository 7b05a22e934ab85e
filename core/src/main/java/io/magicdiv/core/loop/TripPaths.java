package io.magicdiv.core.loop;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Masks;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.ssa.Block;
import io.magicdiv.core.ssa.Loop;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a value that depends on the path which a trip takes into one expression. */
final class TripPaths {
  private final Loop loop;
  private final Map<Block, Condition> jumpsIf = new HashMap<>();
  private final Collection<Expr> variables;

  TripPaths(Loop loop, Collection<Expr> variables) {
    this.loop = loop;
    this.variables = variables;
  }

  void addBranch(Block block, Condition jumps) {
    jumpsIf.put(block, jumps);
  }

  /**
   * Returns the value at the start of a block, given those at the ends of its predecessors in the
   * loop.
   */
  Expr merge(Block block, Map<Block, Expr> incoming) {
    Block start = block == loop.header() ? block : requireNonNull(block.dominator());
    return requireNonNull(from(start, block, incoming, new HashMap<>()));
  }

  /** Returns the value for the trips that go from one block on to the other, or null if none do. */
  private @Nullable Expr from(
      Block block, Block merge, Map<Block, Expr> incoming, Map<Block, @Nullable Expr> known) {
    if (known.containsKey(block)) {
      return known.get(block);
    }
    Expr ifJumping = null;
    Expr ifFalling = null;
    for (Block next : block.successors()) {
      Expr value =
          next == merge
              ? incoming.get(block)
              : loop.contains(next) && next != loop.header()
                  ? from(next, merge, incoming, known)
                  : null;
      if (block.fallsInto(next)) {
        ifFalling = value;
      } else {
        ifJumping = value;
      }
    }
    Expr result =
        ifJumping == null
            ? ifFalling
            : ifFalling == null
                ? ifJumping
                : select(requireNonNull(jumpsIf.get(block)), ifJumping, ifFalling);
    known.put(block, result);
    return result;
  }

  private Expr select(Condition condition, Expr ifTrue, Expr ifFalse) {
    if (ifTrue.equals(ifFalse)) {
      return ifTrue;
    }
    boolean same = ifTrue.equals(condition.left()) && ifFalse.equals(condition.right());
    boolean swapped = ifTrue.equals(condition.right()) && ifFalse.equals(condition.left());
    boolean ifLess = condition.comparison().holds(0, 1);
    if ((same || swapped) && ifLess != condition.comparison().holds(1, 0)) {
      Operator extreme = same == ifLess ? Operator.MIN : Operator.MAX;
      return ifTrue.isConstant() ? ifFalse.with(extreme, ifTrue) : ifTrue.with(extreme, ifFalse);
    }
    for (Expr variable : variables) {
      Expr reduced = Reduction.select(variable, condition, ifTrue, ifFalse);
      if (reduced != null) {
        return reduced;
      }
    }
    return Masks.select(condition, ifTrue, ifFalse);
  }
}
