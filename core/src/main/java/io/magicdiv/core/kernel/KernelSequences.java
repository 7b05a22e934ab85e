package io.magicdiv.core.kernel;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.Assignment;
import io.magicdiv.core.loop.ElementType;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.sequence.Barrett;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.sequence.DoubleDivision;
import io.magicdiv.core.sequence.Estimate;
import io.magicdiv.core.sequence.Floating;
import io.magicdiv.core.sequence.Lanes;
import io.magicdiv.core.sequence.Narrow;
import io.magicdiv.core.sequence.Reciprocal;
import io.magicdiv.core.sequence.Searched;
import io.magicdiv.core.sequence.Sequence;
import io.magicdiv.core.sequence.Shift;
import io.magicdiv.core.sequence.SplitProduct;
import io.magicdiv.core.sequence.TwoStep;
import io.magicdiv.core.sequence.Wide;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Jit;
import io.magicdiv.core.target.Target;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the sequence for each division of a kernel.
 *
 * @param samples values that some invariants have been seen to have
 * @param shifted the invariant divisors that are taken to be powers of two
 */
public record KernelSequences(
    LoopModel model, Target target, Map<Expr, Expr> samples, Set<Expr> shifted) {
  /** Returns the sequence for one trip at a time, or null if the divider is as good. */
  @Nullable Sequence scalar(LoopModel.Quotient quotient) {
    Division division = quotient.site().division();
    if (model.isInvariant(quotient.divisor())) {
      Sequence small = small(quotient);
      Sequence chain = model.isChain(quotient) ? forChain(quotient.site()) : null;
      return small != null
          ? small
          : chain != null ? chain : division.scalarSequence(target.library());
    }
    // The floating-point divider starts divisions more often, but multiplying back uses that gain
    // up.
    Floating floating = Floating.forOperands(division, quotient.site().divisorRange());
    boolean plain =
        division.rounding() == Rounding.TRUNCATE || division.rounding() == Rounding.UNSIGNED;
    return plain
            && givesOnlyQuotient(quotient)
            && !floating.testsWidth()
            && target.architecture() == Architecture.X86_64
        ? floating
        : null;
  }

  /**
   * Returns the sequence for a remainder that the next dividend waits for, or null if there is
   * none.
   */
  public static @Nullable Sequence forChain(SiteFacts site) {
    if (!site.operation().remainder() || site.partner() != null) {
      return null;
    }
    return site.division().fitsInt()
        ? Wide.DIRECT_REMAINDER
        : site.feedsBackDirectly() && site.operation().rounding() != Rounding.UNSIGNED
            ? Barrett.INSTANCE
            : null;
  }

  /** Returns the sequence that C2 is likeliest to vectorise well, or null. */
  @Nullable Sequence vector(LoopModel.Quotient quotient, Expr dividend) {
    Jit jit = new Jit(target);
    Division division = quotient.site().division();
    Expr divisor = quotient.divisor().to(division.type());
    if (!model.isInvariant(divisor)) {
      return division.type() == NumberType.INT ? DoubleDivision.INSTANCE : Estimate.REFINED;
    }
    if (jit.vectorisesCasts()
        && isPlainNarrowMap(quotient)
        && !shifted.contains(quotient.divisor())) {
      return Reciprocal.SINGLE;
    }
    Sequence small = small(quotient);
    Expr sample = divisor.substitute(samples);
    if (small != null) {
      return small;
    } else if (takesIntSequence(division, sample)
        && jit.vectorisesCasts()
        && (jit.vectorisesLongMultiplies() || carriesLongs())) {
      return jit.vectorisesLongMultiplies() ? Wide.PLAIN : Reciprocal.INSTANCE;
    } else if (takesIntSequence(division, sample)) {
      // C2 does not reliably vectorise a remainder on top of the two steps.
      return divisor.isConstant()
              && givesOnlyQuotient(quotient)
              && TwoStep.covers(division, divisor.bits())
          ? TwoStep.INSTANCE
          : Lanes.INSTANCE;
    }
    if (jit.vectorisesCasts()
        && !jit.vectorisesLongMultiplies()
        && SplitProduct.covers(dividend)
        && !(sample.isConstant() && sample.bits() > Integer.MAX_VALUE)) {
      return SplitProduct.INSTANCE;
    }
    for (Sequence estimate :
        jit.vectorisesCasts()
            ? List.of(Estimate.COMPARED, Estimate.REFINED)
            : List.<Sequence>of()) {
      if (sample.isConstant()
          ? division.isGeneralDivisor(estimate, sample.bits() | 3)
          : estimate == Estimate.REFINED) {
        return estimate;
      }
    }
    return Lanes.HALVES;
  }

  /** A pass has only as many lanes as its widest values allow. */
  private boolean carriesLongs() {
    boolean any = false;
    for (Assignment variable : model.variables()) {
      any |=
          variable.variable().type() == NumberType.LONG
              && !variable.value().equals(variable.variable());
    }
    for (List<Access> accesses : List.of(model.loads(), model.stores())) {
      for (Access access : accesses) {
        any |= access.type() == ElementType.LONG;
      }
    }
    return any;
  }

  private static boolean takesIntSequence(Division division, Expr sample) {
    return division.type() == NumberType.INT
        || division.fitsInt() && !(sample.isConstant() && sample.bits() > Integer.MAX_VALUE);
  }

  /** Returns a sequence of very few operations, in vectors or not, or null. */
  private @Nullable Sequence small(LoopModel.Quotient quotient) {
    SiteFacts site = quotient.site();
    Expr divisor = quotient.divisor();
    if (shifted.contains(divisor) || divisor.isConstant() && Shift.appliesTo(divisor).isTrue()) {
      return Shift.INSTANCE;
    }
    if (divisor.isConstant()
        && site.partner() == null
        && Searched.covers(site.division(), divisor.bits(), site.operation().remainder())) {
      return Searched.INSTANCE;
    }
    return Narrow.covers(site.division(), divisor) ? Narrow.INSTANCE : null;
  }

  private static boolean givesOnlyQuotient(LoopModel.Quotient quotient) {
    DivisionKind operation = quotient.site().operation();
    return !operation.remainder()
        && quotient.site().partner() == null
        && operation.rounding() != Rounding.CEILING;
  }

  /**
   * Returns whether the loop only stores the quotient of each signed {@code byte} or {@code short}.
   * C2 vectorises the casts around that, but no {@code int} arithmetic between them.
   */
  private boolean isPlainNarrowMap(LoopModel.Quotient quotient) {
    if (model.loads().size() != 1
        || model.stores().size() != 1
        || model.variables().size() != 1
        || model.divisions().size() != 1
        || quotient.site().operation().isCall()
        || !givesOnlyQuotient(quotient)) {
      return false;
    }
    Access load = model.loads().get(0);
    Access store = model.stores().get(0);
    int unused = load.type() == ElementType.BYTE ? 24 : 16;
    Expr stored =
        store.type() == load.type() ? quotient.result().shl(unused).shr(unused) : quotient.result();
    return (load.type() == ElementType.BYTE || load.type() == ElementType.SHORT)
        && (store.type() == load.type() || store.type() == ElementType.INT)
        && quotient.dividend().equals(load.value())
        && store.value().equals(stored)
        && load.index().equals(store.index())
        && Objects.equals(model.stride(load.index()), 1);
  }
}
