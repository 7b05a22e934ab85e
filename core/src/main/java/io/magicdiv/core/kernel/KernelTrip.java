package io.magicdiv.core.kernel;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.IntervalMath;
import io.magicdiv.core.expr.Masks;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.expr.Substitution;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.sequence.Formula;
import io.magicdiv.core.sequence.Narrow;
import io.magicdiv.core.sequence.Reciprocal;
import io.magicdiv.core.sequence.Sequence;
import io.magicdiv.core.sequence.Shift;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A model's trip with a sequence in place of each division. */
final class KernelTrip extends Substitution {
  /** What must hold of the invariant divisors. */
  final List<Condition> divisorTests = new ArrayList<>();

  /** The results that are computed in vectors. */
  final Set<Expr> inVectors = new HashSet<>();

  final Map<SiteFacts, Sequence> sequences = new LinkedHashMap<>();
  final Set<SiteFacts> vectorSites = new HashSet<>();

  private final LoopModel model;
  private final KernelSequences choices;
  private final @Nullable LaneValues lanes;
  private final List<Condition> stops = new ArrayList<>();

  /** Creates the trip; with {@code lanes}, for vectors wherever its operands allow. */
  KernelTrip(LoopModel model, KernelSequences choices, @Nullable LaneValues lanes) {
    super(Map.of());
    this.model = model;
    this.choices = choices;
    this.lanes = lanes;
  }

  /**
   * Returns the trip as one pass over the loop's own arrays, or null if some division has no
   * sequence.
   */
  @Nullable Pass toPass(boolean checked) {
    List<LoopModel.Quotient> checks = new ArrayList<>();
    for (LoopModel.Quotient division : model.divisions()) {
      if (!replace(division)) {
        return null;
      }
      if (checked && !division.conditional()) {
        checks.add(division);
      }
    }
    Pass pass =
        new Pass(
            model.loads(), new ArrayList<>(), List.of(), checks, model.stores(), model.variables());
    for (Access access : pass.accesses()) {
      if (model.stride(access.index()) == null) {
        pass.guarded().add(access);
      }
    }
    Pass replaced = pass.with(this);
    replaced.stops().addAll(stops);
    return replaced;
  }

  private boolean replace(LoopModel.Quotient quotient) {
    SiteFacts site = quotient.site();
    Division division = site.division();
    Expr x = apply(quotient.dividend());
    Expr d = apply(quotient.divisor()).to(division.type());
    boolean varies = !model.isInvariant(d);
    Sequence sequence = lanes != null && lanes.contains(d) ? choices.vector(quotient, x) : null;
    Formula formula = sequence == null ? null : division.formula(sequence, x, d);
    boolean vector =
        formula != null && requireNonNull(lanes).contains(result(site, formula))
            || sequence == Reciprocal.SINGLE;
    if (!vector) {
      sequence = choices.scalar(quotient);
    }
    if (sequence == null) {
      return false;
    }
    formula = division.formula(sequence, x, d);
    if (varies) {
      stops.addAll(division.varyingDivisor(sequence, d));
    } else if (sequence == Shift.INSTANCE) {
      divisorTests.add(Shift.appliesTo(d));
    } else {
      divisorTests.addAll(division.generalDivisor(sequence, d));
    }
    // The JIT knows what any larger constant gives.
    if (sequence == Narrow.INSTANCE) {
      divisorTests.add(
          Condition.of(d, Comparison.LESS_OR_EQUAL, IntervalMath.magnitude(division.range())));
    }
    stops.addAll(formula.conditions());
    put(quotient.result(), result(site, formula));
    sequences.put(site, sequence);
    if (vector) {
      inVectors.add(result(site, formula));
      vectorSites.add(site);
    }
    return true;
  }

  private static Expr result(SiteFacts site, Formula formula) {
    return (site.operation().remainder() ? formula.remainder() : formula.quotient())
        .to(site.operation().resultType());
  }

  /** Spells out a minimum or the like that would keep C2 from vectorising. */
  @Override
  protected Expr rebuild(Expr node, List<Expr> operands) {
    Expr rebuilt = super.rebuild(node, operands);
    boolean chooses =
        node.operator() == Operator.MIN
            || node.operator() == Operator.MAX
            || node.operator() == Operator.ABS;
    if (!chooses || lanes == null || lanes.contains(rebuilt)) {
      return rebuilt;
    }
    Expr masked = Masks.expand(node.operator(), operands);
    return lanes.contains(masked) ? masked : rebuilt;
  }
}
