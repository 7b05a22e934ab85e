package io.magicdiv.core.lower;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Substitution;
import io.magicdiv.core.strategy.Hoist;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.tree.MethodNode;

/**
 * Emits the code in front of a loop that tests its length, guesses a divisor and computes
 * constants.
 */
final class HoistEmitter {
  private final Hoist hoist;
  private final Map<Expr, Integer> values;

  /** Creates an emitter, given the local for each value that the loop's sites need. */
  HoistEmitter(Hoist hoist, Map<Expr, Integer> values) {
    this.hoist = hoist;
    this.values = values;
  }

  /** Sets the values for the fallback guess, so that they are consistent whatever happens next. */
  void fallback(Assembler out) {
    Substitution inputs =
        new Substitution(
            Map.of(
                hoist.guess(),
                Expr.constant(hoist.guess().type(), Hoist.FALLBACK),
                hoist.ready(),
                Expr.ofInt(0)));
    for (Map.Entry<Expr, Integer> value : values.entrySet()) {
      out.push(inputs.apply(value.getKey()));
      out.store(value.getKey().type(), value.getValue());
    }
  }

  /** Replaces the values by the real ones, as far as the hoist's tests hold. */
  void emit(MethodNode method, Assembler out, FrameState state, int firstFree) {
    Preheader preheader = new Preheader(method, out, hoist.divisor().source(), state, firstFree);
    for (Condition test : hoist.entryTests()) {
      preheader.require(test);
    }
    set(preheader, hoist.ready(), Expr.ofInt(1));
    for (Condition test : hoist.divisorTests()) {
      preheader.require(test);
    }
    set(preheader, hoist.guess(), hoist.divisor().likelyValue());
    List<Expr> derived = new ArrayList<>(values.keySet());
    derived.removeAll(List.of(hoist.ready(), hoist.guess()));
    ExprEmitter constants = preheader.emitter(derived);
    for (Expr value : derived) {
      constants.emit(value);
      out.store(value.type(), requireNonNull(values.get(value)));
    }
    preheader.finish();
  }

  private void set(Preheader preheader, Expr input, Expr value) {
    preheader.push(value);
    preheader.alias(input, requireNonNull(values.get(input)));
    preheader.store(input);
  }
}
