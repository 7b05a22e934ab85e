package io.magicdiv.core.lower;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.loop.EarlyRead;
import io.magicdiv.core.loop.EarlyValues;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** A stretch of code in front of a loop that reads values early, and may give up at any point. */
class Preheader {
  final Assembler out;

  /** Where giving up leads: the end of the stretch, where its own locals are dropped. */
  final LabelNode done = new LabelNode();

  private final MethodNode method;
  private final FrameState outside;
  private final LabelNode discard = new LabelNode();
  private final Map<Expr, Integer> known = new HashMap<>();
  private final @Nullable EarlyValues early;
  private FrameState state;
  private int nextSlot;
  private boolean catches;

  /**
   * Starts code that begins and ends in {@code state}, and may use the slots from {@code
   * firstFree}.
   */
  Preheader(
      MethodNode method,
      Assembler out,
      @Nullable EarlyValues early,
      FrameState state,
      int firstFree) {
    this.method = method;
    this.out = out;
    this.early = early;
    this.outside = state;
    this.state = state;
    this.nextSlot = firstFree;
  }

  /** Brings an input into a local, if it is one that can be had here. */
  void fetchInput(Expr input) {
    EarlyRead read = early == null ? null : early.read(input);
    if (read != null) {
      fetchScalar(input, read);
    }
  }

  final void fetchScalar(Expr input, EarlyRead read) {
    if (read.steps().isEmpty()) {
      alias(input, read.slot());
    } else {
      follow(read);
      store(input);
    }
  }

  /** Gives up unless the condition holds. */
  final void require(Condition condition) {
    require(condition, done);
  }

  final void require(Condition condition, LabelNode otherwise) {
    emitter(List.of(condition.left(), condition.right())).require(condition, otherwise);
  }

  final void push(Expr value) {
    emitter(List.of(value)).emit(value);
  }

  final void set(Expr variable, Expr value) {
    push(value);
    store(variable);
  }

  /** Returns an emitter for graphs, after fetching any of their inputs that no local holds yet. */
  final ExprEmitter emitter(List<Expr> roots) {
    fetch(roots);
    return new ExprEmitter(out, known, nextSlot, roots);
  }

  final void fetch(Collection<Expr> roots) {
    Set<Expr> seen = new HashSet<>();
    for (Expr root : roots) {
      fetch(root, seen);
    }
  }

  private void fetch(Expr node, Set<Expr> seen) {
    if (known.containsKey(node) || !seen.add(node)) {
      return;
    }
    if (node.operator() == Operator.INPUT) {
      fetchInput(node);
    }
    for (Expr operand : node.operands()) {
      fetch(operand, seen);
    }
  }

  /** Returns whether a local holds the value. */
  final boolean holds(Expr value) {
    return known.containsKey(value);
  }

  /** Notes that a local of the surrounding code holds the value. */
  final void alias(Expr value, int slot) {
    known.put(value, slot);
  }

  /** Pops the stack into the value's local, which is a new one the first time. */
  final void store(Expr value) {
    if (!known.containsKey(value)) {
      known.put(value, nextSlot);
      state = state.with(Map.of(value, nextSlot));
      nextSlot += value.type().slots();
    }
    out.store(value.type(), requireNonNull(known.get(value)));
  }

  /** Pops a reference of the given type into a new local, and returns that. */
  final int storeReference(String internalName) {
    out.storeReference(nextSlot);
    state = state.with(nextSlot, internalName);
    return nextSlot++;
  }

  /** Returns the types here, for a jump target. */
  final FrameState state() {
    return state;
  }

  final void finish() {
    if (catches) {
      if (out.code.getLast().getOpcode() != Opcodes.GOTO
          && out.code.getLast().getOpcode() != Opcodes.ATHROW) {
        out.jump(Opcodes.GOTO, done);
      }
      out.mark(discard, outside.push("java/lang/Throwable"));
      out.op(Opcodes.POP);
    }
    out.mark(done, outside);
  }

  /** Leaves a chain's last value on the stack, or gives up at a null or a failure to link. */
  final void follow(EarlyRead read) {
    LabelNode start = label();
    if (read.slot() >= 0) {
      if (!read.neverNull()) {
        giveUpIfNull(read.slot());
      }
      out.loadReference(read.slot());
    }
    for (AbstractInsnNode step : read.steps()) {
      out.copy(step);
      if (step instanceof FieldInsnNode field && field.desc.length() > 1) {
        LabelNode present = new LabelNode();
        out.op(Opcodes.DUP);
        out.jump(Opcodes.IFNONNULL, present);
        out.op(Opcodes.POP);
        out.jump(Opcodes.GOTO, done);
        out.mark(present, state.push(Type.getType(field.desc).getInternalName()));
      }
    }
    if (read.mayFailToLink()) {
      method.tryCatchBlocks.add(
          0, new TryCatchBlockNode(start, label(), discard, "java/lang/LinkageError"));
      catches = true;
    }
  }

  final void giveUpIfNull(int slot) {
    out.loadReference(slot);
    out.jump(Opcodes.IFNULL, done);
  }

  final LabelNode label() {
    LabelNode label = new LabelNode();
    out.add(label);
    return label;
  }
}
