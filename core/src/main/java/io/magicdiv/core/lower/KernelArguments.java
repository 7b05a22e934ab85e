package io.magicdiv.core.lower;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.loop.EarlyRead;
import io.magicdiv.core.loop.Invariant;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.scan.LoopOutline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * Where a kernel that is out of line finds what its loop reads. It always gets {@link
 * LoopOutline#REFERENCES} references, {@link LoopOutline#INTS} ints and {@link LoopOutline#LONGS}
 * longs.
 */
public final class KernelArguments {
  /** The descriptor of the parameters, without parentheses. */
  static final String PARAMETERS = parameters();

  static final int SLOTS = LoopOutline.REFERENCES + LoopOutline.INTS + 2 * LoopOutline.LONGS;

  final LoopOutline outline;

  public KernelArguments(LoopOutline outline) {
    this.outline = outline;
  }

  /**
   * Returns whether the call passes all that the model reads, and takes back all that it carries.
   */
  public boolean serve(LoopModel model) {
    boolean all = true;
    for (Map.Entry<Expr, Integer> variable : model.slots().entrySet()) {
      int position = position(local(variable.getValue()));
      all &=
          outline.carried().contains(position)
              && position >= LoopOutline.FIRST_LONG
                  == (variable.getKey().type() == NumberType.LONG);
    }
    for (Invariant invariant : model.invariants().values()) {
      EarlyRead read = readOf(invariant);
      all &= read == null || position(read) >= 0;
    }
    return all;
  }

  /**
   * Returns the model's invariants as they were in one call: its numbers, and its arrays' lengths.
   */
  public Map<Expr, Expr> samples(LoopModel model, long[] seen) {
    Map<Expr, Expr> samples = new HashMap<>();
    for (Map.Entry<Expr, Invariant> invariant : model.invariants().entrySet()) {
      EarlyRead read = readOf(invariant.getValue());
      if (read != null && position(read) >= 0) {
        samples.put(
            invariant.getKey(), Expr.constant(invariant.getKey().type(), seen[position(read)]));
      }
    }
    return samples;
  }

  private static @Nullable EarlyRead readOf(Invariant invariant) {
    return invariant instanceof Invariant.Scalar scalar
        ? scalar.read()
        : invariant instanceof Invariant.Length length ? length.array().read() : null;
  }

  int slotOf(int hostSlot) {
    return slotOf(local(hostSlot));
  }

  int slotOf(EarlyRead read) {
    return slotAt(position(read));
  }

  private static String parameters() {
    StringBuilder all = new StringBuilder();
    for (int position = 0; position < LoopOutline.ARGUMENTS; position++) {
      all.append(LoopOutline.typeAt(position).getDescriptor());
    }
    return all.toString();
  }

  static int slotAt(int position) {
    return position + Math.max(position - LoopOutline.FIRST_LONG, 0);
  }

  private static EarlyRead local(int slot) {
    return new EarlyRead(slot, false, List.of(), false);
  }

  private int position(EarlyRead read) {
    FieldInsnNode field = read.steps().isEmpty() ? null : (FieldInsnNode) read.steps().get(0);
    for (int position = 0; position < outline.arguments().size(); position++) {
      LoopOutline.Argument argument = outline.arguments().get(position);
      if (argument != null
          && argument.slot() == read.slot()
          && (field == null
              ? argument.field().isEmpty()
              : argument.field().equals(field.name) && argument.descriptor().equals(field.desc))) {
        return position;
      }
    }
    return -1;
  }
}
