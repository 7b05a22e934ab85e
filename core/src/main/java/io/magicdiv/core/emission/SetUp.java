package io.magicdiv.core.emission;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.analysis.EarlyValues;
import io.magicdiv.core.analysis.Read;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Expr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** A stretch of code in front of a loop that reads values early, and may give up at any point. */
final class SetUp {
  private static final String INT_ARRAY = "[I";

  final Assembler out;

  /** The end of the stretch, where its own locals are dropped. */
  final LabelNode done = new LabelNode();

  private final MethodNode method;
  private final EarlyValues early;
  private final FrameState outside;
  private final LabelNode discard = new LabelNode();
  private final Map<Expr, Integer> known = new HashMap<>();
  private FrameState state;
  private int nextSlot;
  private boolean catches;

  /**
   * Starts code that begins and ends in {@code state}, and may use the slots from {@code
   * firstFree}.
   */
  SetUp(MethodNode method, Assembler out, EarlyValues early, FrameState state, int firstFree) {
    this.method = method;
    this.out = out;
    this.early = early;
    this.outside = state;
    this.state = state;
    this.nextSlot = firstFree;
  }

  /** Gives up unless the condition holds. */
  void require(Condition condition) {
    emitter(List.of(condition.left(), condition.right())).require(condition, done);
  }

  void push(Expr value) {
    emitter(List.of(value)).emit(value);
  }

  /** Returns an emitter for graphs, after fetching any of their inputs that no local holds yet. */
  ExprEmitter emitter(List<Expr> roots) {
    fetch(roots);
    return new ExprEmitter(out, known, nextSlot, roots);
  }

  void fetch(List<Expr> roots) {
    for (Expr input : Expr.nodes(roots)) {
      Read read = known.containsKey(input) ? null : early.read(input);
      if (read != null && read.steps().isEmpty()) {
        alias(input, read.slot());
      } else if (read != null) {
        follow(read);
        store(input);
      }
    }
  }

  /** Notes that a local of the surrounding code holds the value. */
  void alias(Expr value, int slot) {
    known.put(value, slot);
  }

  /** Pops the stack into the value's local, which is a new one the first time. */
  void store(Expr value) {
    if (!known.containsKey(value)) {
      known.put(value, nextSlot);
      state = state.with(Map.of(value, nextSlot));
      nextSlot += value.type().slots();
    }
    out.store(value.type(), requireNonNull(known.get(value)));
  }

  /** Returns a local that holds the array, or gives up if that is null. */
  int array(Read read) {
    if (read.steps().isEmpty()) {
      giveUpIfNull(read.slot());
      return read.slot();
    }
    follow(read);
    return storeArray();
  }

  /** Returns a local that holds a new array, or gives up if there is no room for it. */
  int newArray(int length) {
    LabelNode start = label();
    out.push(length);
    out.add(new IntInsnNode(Opcodes.NEWARRAY, Opcodes.T_INT));
    giveUpOn("java/lang/OutOfMemoryError", start);
    return storeArray();
  }

  /** Returns the types here, for a jump target. */
  FrameState state() {
    return state;
  }

  void finish() {
    if (catches) {
      if (out.code.getLast().getOpcode() != Opcodes.GOTO) {
        out.jump(Opcodes.GOTO, done);
      }
      out.mark(discard, outside.push("java/lang/Throwable"));
      out.op(Opcodes.POP);
    }
    out.mark(done, outside);
  }

  private int storeArray() {
    out.storeReference(nextSlot);
    state = state.with(nextSlot, INT_ARRAY);
    return nextSlot++;
  }

  /** Leaves a chain's last value on the stack, or gives up at a null or a failure to link. */
  private void follow(Read read) {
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
      giveUpOn("java/lang/LinkageError", start);
    }
  }

  private void giveUpIfNull(int slot) {
    out.loadReference(slot);
    out.jump(Opcodes.IFNULL, done);
  }

  private void giveUpOn(String error, LabelNode start) {
    method.tryCatchBlocks.add(0, new TryCatchBlockNode(start, label(), discard, error));
    catches = true;
  }

  private LabelNode label() {
    LabelNode label = new LabelNode();
    out.add(label);
    return label;
  }
}
