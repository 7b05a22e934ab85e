package io.magicdiv.core.emission;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.analysis.Read;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.Operator;
import io.magicdiv.core.planning.Hoist;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Emits the code in front of a loop that guesses a divisor and computes its constants. */
final class HoistEmitter {
  private static final String LINKAGE_ERROR = "java/lang/LinkageError";

  private final MethodNode method;
  private final Assembler out;
  private final Hoist hoist;
  private final FrameState state;
  private final LabelNode done = new LabelNode();
  private final LabelNode discard = new LabelNode();
  private final Map<Expr, Integer> temporaries = new HashMap<>();
  private boolean discards;

  /** Creates an emitter for code that starts and ends in {@code state}. */
  HoistEmitter(MethodNode method, Assembler out, Hoist hoist, FrameState state) {
    this.method = method;
    this.out = out;
    this.hoist = hoist;
    this.state = state;
  }

  /** Sets the values for the fallback guess, so that they are consistent whatever happens next. */
  static void fallback(Assembler out, Hoist hoist, Map<Expr, Integer> values) {
    Map<Expr, Expr> guess =
        Map.of(hoist.guess(), Expr.constant(hoist.guess().type(), Hoist.FALLBACK));
    for (Map.Entry<Expr, Integer> value : values.entrySet()) {
      out.push(value.getKey().substitute(guess));
      out.store(value.getKey().type(), value.getValue());
    }
  }

  /** Replaces the values by those for the real divisor, if the hoist's conditions hold. */
  void emit(Map<Expr, Integer> values, int firstScratch) {

    Map<Expr, Integer> fetched = new HashMap<>();
    int nextSlot = firstScratch;
    for (Condition condition : hoist.conditions()) {
      List<Expr> sides = List.of(condition.left(), condition.right());
      nextSlot = fetch(sides, fetched, nextSlot);
      new ExprEmitter(out, fetched, nextSlot, sides).require(condition, done);
    }
    nextSlot = fetch(List.of(hoist.divisor()), fetched, nextSlot);
    new ExprEmitter(out, fetched, nextSlot, List.of(hoist.divisor())).emit(hoist.divisor());
    int guessSlot = requireNonNull(values.get(hoist.guess()));
    out.store(hoist.guess().type(), guessSlot);

    List<Expr> derived = new ArrayList<>(values.keySet());
    derived.remove(hoist.guess());
    ExprEmitter constants =
        new ExprEmitter(out, Map.of(hoist.guess(), guessSlot), firstScratch, derived);
    for (Expr value : derived) {
      constants.emit(value);
      out.store(value.type(), requireNonNull(values.get(value)));
    }
    if (discards) {
      out.jump(Opcodes.GOTO, done);
      out.mark(discard, state.push(LINKAGE_ERROR));
      out.op(Opcodes.POP);
    }
    out.mark(done, state);
  }

  /** Brings the graphs' inputs into locals, and returns the next free slot. */
  private int fetch(List<Expr> roots, Map<Expr, Integer> fetched, int firstFree) {
    int nextSlot = firstFree;
    for (Expr input : Expr.nodes(roots)) {
      if (input.operator() == Operator.INPUT && !fetched.containsKey(input)) {
        Read read = hoist.read(input);
        if (read.steps().isEmpty()) {
          fetched.put(input, read.slot());
        } else {
          follow(read, state.with(temporaries));
          out.store(input.type(), nextSlot);
          fetched.put(input, nextSlot);
          temporaries.put(input, nextSlot);
          nextSlot += input.type().slots();
        }
      }
    }
    return nextSlot;
  }

  /** Leaves a chain's last value on the stack, or gives up at a null or a failure to link. */
  private void follow(Read read, FrameState current) {
    LabelNode start = new LabelNode();
    out.add(start);
    if (read.slot() >= 0) {
      if (!read.neverNull()) {
        out.add(new VarInsnNode(Opcodes.ALOAD, read.slot()));
        out.jump(Opcodes.IFNULL, done);
      }
      out.add(new VarInsnNode(Opcodes.ALOAD, read.slot()));
    }
    for (AbstractInsnNode step : read.steps()) {
      out.copy(step);
      if (step instanceof FieldInsnNode field && field.desc.length() > 1) {
        LabelNode present = new LabelNode();
        out.op(Opcodes.DUP);
        out.jump(Opcodes.IFNONNULL, present);
        out.op(Opcodes.POP);
        out.jump(Opcodes.GOTO, done);
        out.mark(present, current.push(Type.getType(field.desc).getInternalName()));
      }
    }
    if (read.mayFailToLink()) {
      LabelNode end = new LabelNode();
      out.add(end);
      method.tryCatchBlocks.add(0, new TryCatchBlockNode(start, end, discard, LINKAGE_ERROR));
      discards = true;
    }
  }
}
