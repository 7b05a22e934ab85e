package io.magicdiv.core.planning;

import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.analysis.MethodFacts;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.Lanes;
import io.magicdiv.core.arithmetic.Narrow;
import io.magicdiv.core.arithmetic.NumberType;
import io.magicdiv.core.arithmetic.Operator;
import io.magicdiv.core.arithmetic.Rounding;
import io.magicdiv.core.arithmetic.Searched;
import io.magicdiv.core.arithmetic.Sequence;
import io.magicdiv.core.arithmetic.TwoStep;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans a division by a literal, where that beats the multiply that the JIT would use anyway. */
final class LiteralPlanner {
  private final Situation at;
  private final long literal;
  private final Expr divisor;
  private final Hoister hoister;
  private final Sequence scalar;

  /** From JDK 19 on, the unsigned methods are intrinsics that always use the divider. */
  private final boolean scalarWins;

  LiteralPlanner(Situation at, long literal, Hoister hoister) {
    this.at = at;
    this.literal = literal;
    this.divisor = Expr.constant(at.operation.divisorType(), literal);
    this.hoister = hoister;
    this.scalar = at.division.scalarSequence(at.release);
    this.scalarWins = at.operation.rounding() == Rounding.UNSIGNED;
  }

  Decision plan() {
    if (!at.division.isGeneralDivisor(scalar, literal)) {
      return literal > 0 ? Reason.JIT_HANDLES_LITERAL : Reason.DIVISOR_NOT_POSITIVE;
    }
    Loop loop = at.site.loop();
    Plan inLoop = loop != null && isTight(loop) ? inTightLoop(loop) : null;
    if (inLoop != null) {
      return inLoop;
    }
    return scalarWins ? unguarded(scalar, Gain.SCALAR) : Reason.JIT_HANDLES_LITERAL;
  }

  private boolean isTight(Loop loop) {
    return !at.site.method().body(loop).hasCalls()
        && at.crowding(loop, Costs.BUSY_NARROW) == null
        && at.site.method().isCounted(loop)
        && !at.site.isDividendInvariant(loop);
  }

  private @Nullable Plan inTightLoop(Loop loop) {
    Sequence small = smallSequence();
    if (small != null && at.site.vectorShape(loop) != null) {
      boolean plain = at.arm(List.of(), small, divisor).fragileMultipliers().isEmpty();
      return plain
          ? unguarded(small, Gain.VECTOR)
          : whenLong(loop, small, Costs.INT_TRIPS, List.of());
    }
    if (small == null && at.isZeroTest() && at.operation.type() == NumberType.INT && literal > 0) {
      return unguarded(null, Gain.SMALL);
    }
    Plan vector = vectorised(loop);
    return vector != null || small == null ? vector : scalarNarrow(loop, small);
  }

  private @Nullable Sequence smallSequence() {
    if (at.site.partner() == null
        && Searched.covers(at.division, literal, at.operation.remainder())) {
      return Searched.INSTANCE;
    }
    return Narrow.covers(at.division, divisor) ? Narrow.INSTANCE : null;
  }

  private @Nullable Plan scalarNarrow(Loop loop, Sequence small) {
    List<Condition> tests = at.jitStaysScalar(loop);
    if (tests == null) {
      return null;
    }
    return tests.isEmpty() ? unguarded(small, Gain.SMALL) : gated(loop, small, Gain.SMALL, tests);
  }

  private @Nullable Plan vectorised(Loop loop) {
    if (Hoister.shortfall(at.site.method(), loop, Costs.LITERAL_VECTOR_TRIPS) != null) {
      return null;
    }
    Sequence vector = at.vectorSequence(loop);
    if (vector == Lanes.INSTANCE && !at.division.mayBeNegative()) {
      vector = withoutSign();
    }
    if (vector == null) {
      return null;
    }
    // The JIT's own signed remainder multiplies back by the literal, and so may stay scalar.
    boolean jitFails =
        at.operation.remainder() && at.division.mayBeNegative() && Arm.isFragile(literal);
    List<Condition> tests = jitFails ? List.of() : at.vectorBeatsJit(loop);
    return tests == null ? null : whenLong(loop, vector, Costs.LITERAL_VECTOR_TRIPS, tests);
  }

  /**
   * With no sign to mend, the JIT's scalar code can beat the four multiplies of narrower vectors.
   */
  private @Nullable Sequence withoutSign() {
    // C2 does not reliably vectorise a remainder on top of the two steps.
    if (at.needsOnlyQuotient() && TwoStep.covers(at.division, literal)) {
      return TwoStep.INSTANCE;
    }
    return at.target.vectors() == Vectors.AVX512 ? Lanes.INSTANCE : null;
  }

  private @Nullable Plan whenLong(Loop loop, Sequence sequence, int trips, List<Condition> more) {
    MethodFacts method = at.site.method();
    if (at.release < Operator.MULTIPLY_HIGH.since()
        || Hoister.shortfall(method, loop, trips) != null) {
      return null;
    }
    List<Condition> tests = Hoister.tripTests(method, List.of(loop), trips, true);
    tests.addAll(more);
    return gated(loop, sequence, Gain.VECTOR, tests);
  }

  private @Nullable Plan gated(Loop loop, Sequence sequence, Gain gain, List<Condition> tests) {
    Hoist hoist = hoister.gate(at.site, loop, tests);
    if (hoist == null) {
      return null;
    }
    Arm fast = at.arm(List.of(hoist.isReady()), sequence, divisor);
    List<Arm> arms = new ArrayList<>();
    arms.add(gain == Gain.VECTOR ? fast.hidingMultipliers(hoist.hiddenZero()) : fast);
    if (scalarWins) {
      arms.add(at.arm(List.of(), scalar, divisor));
    }
    return at.plan(Form.LITERAL, sequence, gain, arms, hoist);
  }

  private Plan unguarded(@Nullable Sequence sequence, Gain gain) {
    return at.plan(
        Form.LITERAL, sequence, gain, List.of(at.arm(List.of(), sequence, divisor)), null);
  }
}
