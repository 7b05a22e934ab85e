package io.magicdiv.core.emission;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.planning.Hoist;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;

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
    Map<Expr, Expr> inputs =
        Map.of(
            hoist.guess(), Expr.constant(hoist.guess().type(), Hoist.FALLBACK),
            hoist.ready(), Expr.ofInt(0),
            hoist.hiddenZero(), Expr.ofInt(0));
    for (Map.Entry<Expr, Integer> value : values.entrySet()) {
      out.push(value.getKey().substitute(inputs));
      out.store(value.getKey().type(), value.getValue());
    }
  }

  /** Replaces the values by the real ones, as far as the hoist's tests hold. */
  void emit(SetUp setUp) {
    for (Condition test : hoist.entryTests()) {
      setUp.require(test);
    }
    set(setUp, hoist.ready(), Expr.ofInt(1));
    for (Condition test : hoist.divisorTests()) {
      setUp.require(test);
    }
    Expr divisor = hoist.divisor();
    if (divisor != null) {
      set(setUp, hoist.guess(), divisor);
    }
    List<Expr> derived = new ArrayList<>(values.keySet());
    derived.removeAll(List.of(hoist.ready(), hoist.guess()));
    if (Expr.nodes(derived).contains(hoist.hiddenZero())) {
      // C2 does not fold the upper half of a product.
      setUp.push(Expr.ofLong(1));
      setUp.push(Expr.ofLong(1));
      setUp.out.call(Opcodes.INVOKESTATIC, "java/lang/Math", "multiplyHigh", "(JJ)J");
      setUp.out.op(Opcodes.L2I);
      setUp.store(hoist.hiddenZero());
    }
    ExprEmitter constants = setUp.emitter(derived);
    for (Expr value : derived) {
      constants.emit(value);
      setUp.out.store(value.type(), requireNonNull(values.get(value)));
    }
  }

  private void set(SetUp setUp, Expr input, Expr value) {
    setUp.push(value);
    setUp.alias(input, requireNonNull(values.get(input)));
    setUp.store(input);
  }
}
