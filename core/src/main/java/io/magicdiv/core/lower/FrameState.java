package io.magicdiv.core.lower;

import static io.magicdiv.core.expr.NumberType.DOUBLE;
import static io.magicdiv.core.expr.NumberType.FLOAT;
import static io.magicdiv.core.expr.NumberType.INT;
import static io.magicdiv.core.expr.NumberType.LONG;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FrameNode;

/** The verifier's types at one point, with one entry for each slot. Immutable. */
final class FrameState {
  /** For code that needs no frames. */
  static final FrameState IGNORED = new FrameState(List.of(), List.of());

  private final List<Object> locals;
  private final List<Object> stack;

  FrameState(List<Object> locals, List<Object> stack) {
    this.locals = locals;
    this.stack = stack;
  }

  static FrameState of(FrameNode frame) {
    return new FrameState(toSlots(frame.local), toSlots(frame.stack));
  }

  static Object verifierType(NumberType type) {
    return switch (type) {
      case INT -> Opcodes.INTEGER;
      case LONG -> Opcodes.LONG;
      case FLOAT -> Opcodes.FLOAT;
      case DOUBLE -> Opcodes.DOUBLE;
    };
  }

  /** Returns this state with locals, above all existing ones, that hold the given values. */
  FrameState with(Map<Expr, Integer> slots) {
    FrameState state = this;
    for (Map.Entry<Expr, Integer> local : slots.entrySet()) {
      state = state.with(local.getValue(), verifierType(local.getKey().type()));
    }
    return state;
  }

  FrameState with(int slot, Object type) {
    List<Object> more = new ArrayList<>(locals);
    while (more.size() < slot + (isWide(type) ? 2 : 1)) {
      more.add(Opcodes.TOP);
    }
    more.set(slot, type);
    return new FrameState(more, stack);
  }

  FrameState pop(int slots) {
    return new FrameState(locals, stack.subList(0, Math.max(stack.size() - slots, 0)));
  }

  FrameState push(Object type) {
    List<Object> more = new ArrayList<>(stack);
    more.addAll(toSlots(List.of(type)));
    return new FrameState(locals, more);
  }

  FrameNode toNode() {
    Object[] localTypes = toValues(locals).toArray();
    Object[] stackTypes = toValues(stack).toArray();
    return new FrameNode(
        Opcodes.F_NEW, localTypes.length, localTypes, stackTypes.length, stackTypes);
  }

  private static List<Object> toSlots(List<Object> values) {
    List<Object> slots = new ArrayList<>();
    for (Object type : values) {
      slots.add(type);
      if (isWide(type)) {
        slots.add(Opcodes.TOP);
      }
    }
    return slots;
  }

  private static List<Object> toValues(List<Object> slots) {
    List<Object> values = new ArrayList<>();
    for (int slot = 0; slot < slots.size(); slot += isWide(slots.get(slot)) ? 2 : 1) {
      values.add(slots.get(slot));
    }
    return values;
  }

  private static boolean isWide(Object type) {
    return Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type);
  }
}
