package io.magicdiv.core.lower;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.kernel.Kernel;
import io.magicdiv.core.kernel.Pass;
import io.magicdiv.core.kernel.Strips;
import io.magicdiv.core.loop.ArrayRef;
import io.magicdiv.core.loop.LoopModel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;

/**
 * Emits a kernel's tests and loops. They leave the loop's variables as the trips that they ran
 * would have.
 */
final class KernelEmitter {
  private static final Expr END = Expr.input("end", NumberType.INT);
  private static final Expr LIMIT = Expr.input("limit", NumberType.INT);

  /** Fewer trips than this are not worth a strip. A first strip that may fail is no longer. */
  private static final int SHORT_STRIP = 64;

  /**
   * The most trips between two polls for a safepoint. Under some collectors C2 puts none in a
   * counted loop. A trip that may miss the cache counts for four.
   */
  private static final int TRIPS_BETWEEN_POLLS = 1 << 14;

  private final Kernel kernel;
  private final KernelInputs code;
  private final Assembler out;

  private final @Nullable ClassNode ownClass;

  /** Creates an emitter, which may add methods to a class that the kernel has to itself. */
  KernelEmitter(Kernel kernel, KernelInputs code, @Nullable ClassNode ownClass) {
    this.ownClass = ownClass;
    this.kernel = kernel;
    this.code = code;
    this.out = code.out;
  }

  /** Emits all that may give up before any trip has run, and then what the trips share. */
  void prepare() {
    for (Condition test : kernel.entryTests()) {
      code.require(test);
    }
    LoopModel.Exit exit = kernel.model().exit();
    code.set(Kernel.TRIPS, exit.trips());
    // The loop reads each of these, so none may be null or out of bounds, whether or not its value
    // is used.
    code.fetch(kernel.invariants().keySet());
    for (Condition test : kernel.tests()) {
      code.require(test);
    }
    List<Expr> roots = new ArrayList<>();
    for (Pass pass : passes()) {
      roots.addAll(pass.roots());
    }
    Set<Expr> inputs = new HashSet<>(kernel.invariants().keySet());
    inputs.add(Kernel.HIDDEN_ZERO);
    List<Expr> shared = new ArrayList<>();
    for (Expr part : Graphs.partsOver(inputs, roots)) {
      if (!part.operands().isEmpty()) {
        shared.add(part);
      }
    }
    code.fetch(roots);
    ExprEmitter values = code.emitter(shared);
    for (Expr part : shared) {
      values.emit(part);
      out.reserveMore(part.type().slots());
    }
    for (int index = shared.size() - 1; index >= 0; index--) {
      code.store(shared.get(index));
    }
    if (kernel.pass() != null) {
      code.set(END, exit.counter().plus(Kernel.TRIPS.times(Expr.ofInt(exit.step()))));
      if (!exit.position().equals(exit.counter())) {
        code.require(goesOn(exit));
      }
    }
  }

  private List<Pass> passes() {
    Strips strips = kernel.strips();
    List<Pass> passes =
        new ArrayList<>(strips == null ? List.of(requireNonNull(kernel.pass())) : strips.passes());
    if (strips != null && strips.tail() != null) {
      passes.add(strips.tail());
    }
    return passes;
  }

  private static Condition goesOn(LoopModel.Exit exit) {
    return new Condition(
        exit.counter(), exit.step() > 0 ? Comparison.LESS : Comparison.GREATER, END);
  }

  /**
   * Emits the trips, which end in a jump to {@code finished}. Any buffers must be in their locals.
   */
  void run(LabelNode finished) {
    Strips strips = kernel.strips();
    if (strips == null) {
      Pass pass = requireNonNull(kernel.pass());
      // In place there is little room, and a loop that C2 counts has no more polls than its kernel.
      if (ownClass == null && kernel.model().exit().isPlain()) {
        loop(pass, goesOn(kernel.model().exit()), finished, finished);
      } else {
        inStretches(pass, finished);
      }
      return;
    }
    LabelNode nextStrip = new LabelNode();
    code.set(LIMIT, Expr.ofInt(strips.hazards().isConstant() ? Strips.LENGTH : SHORT_STRIP));
    out.mark(nextStrip, code.state());
    code.require(Condition.of(Kernel.TRIPS, Comparison.GREATER, 0), finished);
    code.set(Strips.COUNT, Kernel.TRIPS.with(Operator.MIN, LIMIT));
    for (Strips.Copy copy : strips.copiesIn()) {
      copy(copy.array(), copy.start(), copy.buffer(), Expr.ofInt(0));
    }
    new PassEmitter(code).assign(strips.before());
    for (Pass pass : strips.passes()) {
      overStrip(pass, finished);
    }
    code.require(Condition.of(strips.hazards(), Comparison.EQUAL, 0), finished);
    if (strips.tail() != null) {
      overStrip(strips.tail(), finished);
    }
    for (Strips.Copy copy : strips.copiesOut()) {
      copy(copy.buffer(), Expr.ofInt(0), copy.array(), copy.start());
    }
    new PassEmitter(code).assign(strips.after());
    code.set(Kernel.TRIPS, Kernel.TRIPS.minus(Strips.COUNT));
    code.set(LIMIT, Expr.ofInt(Strips.LENGTH));
    out.jump(Opcodes.GOTO, nextStrip);
  }

  /** C2 cannot count the outer loop, and so leaves its poll in. */
  private void inStretches(Pass pass, LabelNode finished) {
    LoopModel.Exit exit = kernel.model().exit();
    LabelNode next = new LabelNode();
    out.mark(next, code.state());
    code.require(Condition.of(Kernel.TRIPS, Comparison.GREATER, 0), finished);
    int most = TRIPS_BETWEEN_POLLS / (pass.guarded().isEmpty() ? 1 : 4);
    Expr stretch = Kernel.TRIPS.minus(1).and(most - 1).plus(1);
    code.set(END, exit.counter().plus(stretch.times(Expr.ofInt(exit.step()))));
    code.set(Kernel.TRIPS, Kernel.TRIPS.minus(stretch));
    LabelNode end = new LabelNode();
    loop(pass, goesOn(exit), end, finished);
    out.mark(end, code.state());
    out.jump(Opcodes.GOTO, next);
  }

  private void overStrip(Pass pass, LabelNode stopped) {
    LabelNode end = new LabelNode();
    code.set(Strips.INDEX, Expr.ofInt(0));
    loop(
        pass.counting(Strips.INDEX),
        new Condition(Strips.INDEX, Comparison.LESS, Strips.COUNT),
        end,
        stopped);
    out.mark(end, code.state());
  }

  private void loop(Pass pass, Condition goesOn, LabelNode end, LabelNode stopped) {
    if (ownClass == null || !new PassMethod(kernel, pass, goesOn).emit(ownClass, code)) {
      if (ownClass != null) {
        out.code.add(PassMethod.startPass(ownClass));
      }
      new PassEmitter(code).loop(pass, goesOn, end, stopped);
    } else {
      code.require(goesOn, end);
      out.jump(Opcodes.GOTO, stopped);
    }
  }

  private void copy(ArrayRef source, Expr from, ArrayRef target, Expr to) {
    out.loadReference(code.array(source));
    code.push(from);
    out.loadReference(code.array(target));
    code.push(to);
    code.push(Strips.COUNT);
    out.call(
        Opcodes.INVOKESTATIC,
        "java/lang/System",
        "arraycopy",
        "(Ljava/lang/Object;ILjava/lang/Object;II)V");
  }
}
