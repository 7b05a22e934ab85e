package io.magicdiv.core.emission;

import io.magicdiv.core.analysis.ArrayMap;
import io.magicdiv.core.analysis.Read;
import io.magicdiv.core.arithmetic.Comparison;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.arithmetic.NumberType;
import io.magicdiv.core.arithmetic.Operator;
import io.magicdiv.core.planning.Batch;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.LabelNode;

/** Emits the loops of a {@link Batch}. They move the original loop's counter past what they did. */
final class BatchEmitter {
  private static final Expr ZERO = Expr.ofInt(0);
  private static final Expr COUNTER = Expr.input("counter", NumberType.INT);
  private static final Expr END = Expr.input("end", NumberType.INT);
  private static final Expr COUNT = Expr.input("count", NumberType.INT);
  private static final Expr INDEX = Expr.input("index", NumberType.INT);
  private static final Expr HAZARDS = Expr.input("hazards", NumberType.INT);

  private final SetUp setUp;
  private final Assembler out;
  private final Batch batch;

  BatchEmitter(SetUp setUp, Batch batch) {
    this.setUp = setUp;
    this.out = setUp.out;
    this.batch = batch;
  }

  void emit() {
    ArrayMap map = batch.map();
    setUp.alias(COUNTER, map.counterSlot());
    set(END, map.bound());
    setUp.require(Condition.of(END.minus(COUNTER), Comparison.GREATER_OR_EQUAL, Batch.MIN_TRIPS));
    // With neither negative, that difference did not wrap.
    setUp.require(Condition.of(END.or(COUNTER), Comparison.GREATER_OR_EQUAL, 0));
    setUp.fetch(List.of(map.dividend(), map.divisor(), map.stored()));
    int output = longEnough(map.output());
    int[] inputs = new int[map.inputs().size()];
    int[] buffers = new int[inputs.length];
    for (int index = 0; index < inputs.length; index++) {
      inputs[index] = longEnough(map.inputs().get(index));
      buffers[index] = setUp.newArray(Batch.SIZE);
    }

    LabelNode nextBuffer = new LabelNode();
    out.mark(nextBuffer, setUp.state());
    // The last trip is left to the loop, which thereby sets all of its own locals.
    set(COUNT, END.minus(COUNTER).minus(1).with(Operator.MIN, Expr.ofInt(Batch.SIZE)));
    setUp.require(Condition.of(COUNT, Comparison.GREATER_OR_EQUAL, Batch.MIN_REST));
    for (int index = 0; index < inputs.length; index++) {
      copy(inputs[index], COUNTER, buffers[index], ZERO);
    }
    divideInto(buffers);
    setUp.require(Condition.of(HAZARDS, Comparison.GREATER_OR_EQUAL, 0));
    copy(buffers[0], ZERO, output, COUNTER);
    set(COUNTER, COUNTER.plus(COUNT));
    out.jump(Opcodes.GOTO, nextBuffer);
  }

  /** Leaves the results in the first buffer. */
  private void divideInto(int[] buffers) {
    set(HAZARDS, ZERO);
    set(INDEX, ZERO);
    LabelNode nextElement = new LabelNode();
    LabelNode finished = new LabelNode();
    FrameState state = setUp.state();
    out.mark(nextElement, state);
    setUp.emitter(List.of()).require(new Condition(INDEX, Comparison.LESS, COUNT), finished);
    for (int index = 0; index < buffers.length; index++) {
      out.loadReference(buffers[index]);
      setUp.push(INDEX);
      out.op(Opcodes.IALOAD);
      setUp.store(ArrayMap.element(index));
    }
    set(HAZARDS, HAZARDS.or(batch.hazard()));
    out.loadReference(buffers[0]);
    setUp.push(INDEX);
    setUp.push(batch.stored());
    out.op(Opcodes.IASTORE);
    set(INDEX, INDEX.plus(1));
    out.jump(Opcodes.GOTO, nextElement);
    out.mark(finished, state);
  }

  private int longEnough(Read array) {
    int slot = setUp.array(array);
    out.loadReference(slot);
    out.op(Opcodes.ARRAYLENGTH);
    setUp.push(END);
    out.jump(Opcodes.IF_ICMPLT, setUp.done);
    return slot;
  }

  private void copy(int source, Expr from, int target, Expr to) {
    out.loadReference(source);
    setUp.push(from);
    out.loadReference(target);
    setUp.push(to);
    setUp.push(COUNT);
    out.call(
        Opcodes.INVOKESTATIC,
        "java/lang/System",
        "arraycopy",
        "(Ljava/lang/Object;ILjava/lang/Object;II)V");
  }

  private void set(Expr variable, Expr value) {
    setUp.push(value);
    setUp.store(variable);
  }
}
