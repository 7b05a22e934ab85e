package io.magicdiv.core.loop;

import static io.magicdiv.core.loop.NotUnderstood.known;
import static io.magicdiv.core.loop.NotUnderstood.require;

import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.ssa.SsaMethod;
import io.magicdiv.core.ssa.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Proves that a local or a field has the same value on every trip of a loop that is modelled. */
record InvariantReads(SsaMethod ssa, Loop loop) {
  /** Returns the local that the loop loads the value from, if it does not write that local. */
  @Nullable EarlyRead unwrittenLocal(Value copy) {
    for (Value value = copy;
        value.kind() == Value.Kind.LOAD && loop.contains(value.block());
        value = value.operands().get(0)) {
      if (!loop.writes(value.slot())) {
        return new EarlyRead(value.slot(), false, List.of(), false);
      }
    }
    return null;
  }

  /**
   * The loop stores no field and does not synchronise, so reading a plain field once is as good as
   * reading it often.
   */
  EarlyRead field(Value value) throws NotUnderstood {
    require(
        loop.contains(value.block()) && ssa.owner().declaresPlain(value.field()),
        NotUnderstood.FIELD);
    if (value.operands().isEmpty()) {
      require(ssa.isInitialisedBefore(loop), NotUnderstood.FIELD);
      return new EarlyRead(-1, false, List.of(value.field()), false);
    }
    require(ssa.isThis(value.operands().get(0)), NotUnderstood.FIELD);
    return new EarlyRead(
        known(unwrittenLocal(value.operands().get(0)), NotUnderstood.FIELD).slot(),
        true,
        List.of(value.field()),
        false);
  }
}
