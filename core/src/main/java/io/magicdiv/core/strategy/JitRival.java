package io.magicdiv.core.strategy;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.sequence.Narrow;
import io.magicdiv.core.sequence.Reciprocal;
import io.magicdiv.core.sequence.Searched;
import io.magicdiv.core.sequence.Sequence;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.target.Jit;
import java.util.List;

/**
 * What C2 makes of a loop whose divisors it knows, where it {@linkplain
 * Jit#mayVectoriseConstantDivision can vectorise them}. A kernel of one pass is then no faster, and
 * one in strips is half as fast.
 */
record JitRival(KernelShape kernel, KernelSequences sequences) {
  /** Returns whether C2 is likely to match the kernel, unless its {@link #indexesHinder}. */
  boolean keepsUp() {
    LoopModel model = sequences.model();
    boolean all = kernel.staysInVectors() && !model.branches() && !readsNeighbours();
    for (LoopModel.Quotient division : model.divisions()) {
      all &=
          isPlain(division.site())
              && !multipliesBackFragilely(division)
              && !isOutdone(division.site());
    }
    return all;
  }

  /**
   * Once C2 has unrolled {@code a[i] + a[i + 1]}, trips share loads, and it vectorises them badly
   * or not at all.
   */
  private boolean readsNeighbours() {
    boolean any = false;
    for (Access load : sequences.model().loads()) {
      for (Access other : sequences.model().loads()) {
        any |= load.array().equals(other.array()) && !load.index().equals(other.index());
      }
    }
    return any;
  }

  /**
   * C2 reduces {@code floorDiv} and {@code floorMod} to the operators if the dividend is never
   * negative.
   */
  private static boolean isPlain(SiteFacts site) {
    DivisionKind operation = site.operation();
    return operation.type() == NumberType.INT
        && (!operation.isCall()
            || operation.rounding() == Rounding.FLOOR && !site.division().mayBeNegative());
  }

  private boolean isOutdone(SiteFacts site) {
    Sequence sequence = kernel.trip().sequences.get(site);
    return (sequence == Narrow.INSTANCE
            || sequence == Searched.INSTANCE
            || sequence == Reciprocal.SINGLE)
        && isLean();
  }

  /** Strips and wider numbers cost more than a shorter sequence saves. */
  private boolean isLean() {
    return kernel.strips() == null && !sequences.carriesLongs();
  }

  /**
   * Looks for {@code x % 10} or {@code x / 10 * 10}. C2 copes with some of those if x is never
   * negative, and only a lean kernel for this very processor loses nothing then.
   */
  private boolean multipliesBackFragilely(LoopModel.Quotient division) {
    SiteFacts site = division.site();
    boolean multiplies = site.operation().remainder();
    for (Expr node : Graphs.nodes(sequences.model().roots())) {
      multiplies |=
          node.operator() == Operator.MULTIPLY
              && node.operands().containsAll(List.of(division.result(), division.divisor()));
    }
    Expr divisor = division.divisor().substitute(sequences.samples());
    return multiplies
        && divisor.isConstant()
        && Jit.isFragile(divisor.bits())
        && (site.division().mayBeNegative() || isLean() && sequences.target().isExact());
  }

  /**
   * Returns the test that some access lies behind a store to an array of its type. They might be
   * one array, so C2 keeps the trips in order. Otherwise it need not, once inlining has shown it
   * the offsets.
   */
  Condition indexesHinder() {
    LoopModel model = sequences.model();
    Expr leads = Expr.ofInt(0);
    for (Access store : model.stores()) {
      for (List<Access> accesses : List.of(model.loads(), model.stores())) {
        for (Access other : accesses) {
          if (other.type() == store.type() && !other.index().equals(store.index())) {
            Expr lead = other.index().minus(store.index());
            leads = (model.exit().step() > 0 ? lead : lead.negate()).or(leads);
          }
        }
      }
    }
    return Condition.of(leads, Comparison.LESS, 0);
  }
}
