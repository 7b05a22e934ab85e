package io.magicdiv.core.planning;

import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.analysis.MethodFacts;
import io.magicdiv.core.arithmetic.Comparison;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.High;
import io.magicdiv.core.arithmetic.Lanes;
import io.magicdiv.core.arithmetic.Narrow;
import io.magicdiv.core.arithmetic.NumberType;
import io.magicdiv.core.arithmetic.Rounding;
import io.magicdiv.core.arithmetic.Sequence;
import io.magicdiv.core.arithmetic.TwoStep;
import io.magicdiv.core.arithmetic.Wide;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans a division by a literal, where that beats the multiply that the JIT would use anyway. */
final class LiteralPlanner {
  private final Situation at;
  private final long literal;
  private final Expr divisor;
  private final Hoister hoister;

  LiteralPlanner(Situation at, long literal, Hoister hoister) {
    this.at = at;
    this.literal = literal;
    this.divisor = Expr.constant(at.operation.divisorType(), literal);
    this.hoister = hoister;
  }

  Decision plan() {
    boolean unsigned = at.operation.rounding() == Rounding.UNSIGNED;
    if (literal > 0 && Long.bitCount(literal) == 1) {
      return Reason.JIT_HANDLES_LITERAL;
    }
    Sequence scalar = at.division.fitsInt() ? Wide.PLAIN : High.forRelease(at.release);
    if (!at.division.isGeneralDivisor(scalar, literal)) {
      return literal > 0 ? Reason.JIT_HANDLES_LITERAL : Reason.DIVISOR_NOT_POSITIVE;
    }
    Loop loop = at.site.loop();
    Plan inLoop =
        loop != null && isTight(loop) ? inTightLoop(loop, unsigned ? scalar : null) : null;
    if (inLoop != null) {
      return inLoop;
    }
    // From JDK 19 on, the unsigned methods are intrinsics that always use the divider.
    return unsigned ? unguarded(scalar, Gain.SCALAR) : Reason.JIT_HANDLES_LITERAL;
  }

  private boolean isTight(Loop loop) {
    return !at.site.method().body(loop).hasCalls()
        && at.crowding(loop, Costs.BUSY_NARROW) == null
        && at.site.method().isCounted(loop)
        && !at.site.isDividendInvariant(loop);
  }

  private @Nullable Plan inTightLoop(Loop loop, @Nullable Sequence otherwise) {
    if (Narrow.covers(at.division, divisor)) {
      Gain gain = at.site.vectorShape(loop) == null ? Gain.SMALL : Gain.VECTOR;
      return unguarded(Narrow.INSTANCE, gain);
    }
    if (at.isZeroTest() && at.operation.type() == NumberType.INT && literal > 0) {
      return unguarded(null, Gain.SMALL);
    }
    MethodFacts method = at.site.method();
    if (Hoister.obstacle(at.site, loop) != null
        || Hoister.shortfall(method, loop, Costs.LITERAL_VECTOR_TRIPS) != null) {
      return null;
    }
    Sequence vector = at.vectorSequence(loop);
    if (vector == Lanes.INSTANCE && !at.division.mayBeNegative()) {
      // With no sign to mend, the JIT's scalar code can beat four vector multiplies.
      vector = TwoStep.covers(at.division, literal) ? TwoStep.INSTANCE : null;
    }
    if (vector == null) {
      return null;
    }
    List<Condition> tests =
        Hoister.tripTests(method, List.of(loop), Costs.LITERAL_VECTOR_TRIPS, true);
    Hoist hoist = hoister.hoist(at.site, loop, tests, List.of());
    if (hoist == null) {
      return null;
    }
    Condition longEnough = new Condition(at.liveDivisor(), Comparison.EQUAL, hoist.guess());
    List<Arm> arms = new ArrayList<>(List.of(at.arm(List.of(longEnough), vector, divisor)));
    if (otherwise != null) {
      arms.add(at.arm(List.of(), otherwise, divisor));
    }
    return at.plan(Form.LITERAL, vector, Gain.VECTOR, arms, hoist);
  }

  private Plan unguarded(@Nullable Sequence sequence, Gain gain) {
    return at.plan(
        Form.LITERAL, sequence, gain, List.of(at.arm(List.of(), sequence, divisor)), null);
  }
}
