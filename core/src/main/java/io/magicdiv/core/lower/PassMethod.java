package io.magicdiv.core.lower;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.kernel.Kernel;
import io.magicdiv.core.kernel.Pass;
import io.magicdiv.core.kernel.Strips;
import io.magicdiv.core.loop.Access;
import io.magicdiv.core.loop.ArrayRef;
import io.magicdiv.core.loop.Assignment;
import io.magicdiv.core.loop.ElementType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Puts a pass in a method of its own. In a larger method, C2 spends registers on values that the
 * loop does not use, and spills those that it does: that costs a scalar loop a third of its speed.
 *
 * <p>A method has one result. That is the only variable that does not move in steps, or else the
 * counter, from which the caller works out the others.
 */
final class PassMethod {
  private final Kernel kernel;
  private final Pass pass;
  private final Condition goesOn;
  private final Expr counter;
  private final Map<Expr, Integer> steps = new LinkedHashMap<>();
  private final List<Expr> others = new ArrayList<>();

  /**
   * Creates the method for a pass that goes on until its counter is at the condition's right side.
   */
  PassMethod(Kernel kernel, Pass pass, Condition goesOn) {
    this.kernel = kernel;
    this.pass = pass;
    this.goesOn = goesOn;
    this.counter = goesOn.left();
    for (Assignment assignment : pass.assignments()) {
      Expr variable = assignment.variable();
      Integer step =
          variable.equals(Strips.INDEX) ? Integer.valueOf(1) : kernel.model().stride(variable);
      if (step == null) {
        others.add(variable);
      } else {
        steps.put(variable, step);
      }
    }
  }

  /** Adds the method and emits its call; or returns false if one result is not enough. */
  boolean emit(ClassNode type, KernelInputs caller) {
    if (others.size() + (pass.guarded().isEmpty() && pass.stops().isEmpty() ? 0 : 1) > 1) {
      return false;
    }
    Map<ArrayRef, ElementType> arrays = new LinkedHashMap<>();
    for (Access access : pass.accesses()) {
      arrays.put(access.array(), access.type());
    }
    List<Expr> numbers = numbers(caller, arrays.keySet());
    StringBuilder descriptor = new StringBuilder("(");
    for (Map.Entry<ArrayRef, ElementType> array : arrays.entrySet()) {
      caller.out.loadReference(caller.array(array.getKey()));
      caller.out.reserveMore(1);
      descriptor.append(array.getValue().descriptor());
    }
    for (Expr number : numbers) {
      caller.push(number);
      caller.out.reserveMore(number.type().slots());
      descriptor.append(Assembler.asmType(number.type()));
    }
    Expr result = others.isEmpty() ? counter : others.get(0);
    descriptor.append(')').append(Assembler.asmType(result.type()));
    MethodNode method =
        SmallClass.addMethod(
            type,
            Opcodes.ACC_STATIC,
            "pass" + type.methods.size(),
            descriptor.toString(),
            SmallClass.DONT_INLINE);
    write(method, arrays, numbers, result);
    method.instructions.insert(startPass(type));
    caller.out.call(Opcodes.INVOKESTATIC, type.name, method.name, method.desc);
    Expr reached = others.isEmpty() ? Expr.input("reached", NumberType.INT) : goesOn.right();
    if (others.isEmpty()) {
      ExprEmitter values = caller.emitter(List.of());
      values.bind(reached);
      new PassEmitter(caller).assign(values, moves(reached));
    } else {
      caller.store(result);
      new PassEmitter(caller).assign(moves(reached));
    }
    return true;
  }

  /**
   * Returns what the pass reads of the caller's locals. It takes lengths from the arrays, as C2's
   * own tests do.
   */
  private List<Expr> numbers(KernelInputs caller, Set<ArrayRef> arrays) {
    Set<Expr> numbers = new LinkedHashSet<>();
    Set<Expr> seen = new HashSet<>();
    for (ArrayRef array : arrays) {
      seen.add(array.length());
    }
    Deque<Expr> pending = new ArrayDeque<>(pass.roots());
    Collections.addAll(pending, counter, goesOn.right());
    pending.addAll(others);
    while (!pending.isEmpty()) {
      Expr node = pending.pop();
      if (seen.add(node)) {
        if (caller.holds(node)) {
          numbers.add(node);
        } else {
          pending.addAll(node.operands());
        }
      }
    }
    return List.copyOf(numbers);
  }

  /** Returns the call by which a race learns that C2 has not yet compiled a pass. */
  static InsnList startPass(ClassNode type) {
    String kernel = "L" + type.superName + ";";
    InsnList call = new InsnList();
    call.add(new FieldInsnNode(Opcodes.GETSTATIC, type.superName, "NONE", kernel));
    call.add(
        new MethodInsnNode(
            Opcodes.INVOKESTATIC, type.superName, "startPass", "(" + kernel + ")V", false));
    return call;
  }

  private void write(
      MethodNode method, Map<ArrayRef, ElementType> arrays, List<Expr> numbers, Expr result) {
    FrameState state = FrameState.IGNORED;
    Map<Expr, Integer> slots = new LinkedHashMap<>();
    for (ElementType element : arrays.values()) {
      state = state.with(method.maxLocals++, element.descriptor());
    }
    for (Expr number : numbers) {
      slots.put(number, method.maxLocals);
      method.maxLocals += number.type().slots();
    }
    KernelInputs code =
        new KernelInputs(
            method, new Assembler(method, 0), state.with(slots), method.maxLocals, kernel, null);
    for (Map.Entry<Expr, Integer> slot : slots.entrySet()) {
      code.alias(slot.getKey(), slot.getValue());
    }
    int slot = 0;
    for (ArrayRef array : arrays.keySet()) {
      code.alias(array, slot);
      code.out.loadReference(slot++);
      code.out.op(Opcodes.ARRAYLENGTH);
      code.store(array.length());
    }
    new PassEmitter(code).loop(pass, goesOn, code.done, code.done);
    code.finish();
    code.push(result);
    code.out.op(Assembler.asmType(result.type()).getOpcode(Opcodes.IRETURN));
    method.instructions = code.out.code;
    Frames.dropShadowed(method, true);
  }

  /** The counter has moved by a whole number of steps, and by less than 2^31. */
  private List<Assignment> moves(Expr reached) {
    Expr trips = reached.minus(counter).over(Expr.ofInt(requireNonNull(steps.get(counter))));
    List<Assignment> moves = new ArrayList<>();
    for (Map.Entry<Expr, Integer> step : steps.entrySet()) {
      moves.add(
          new Assignment(
              step.getKey(), step.getKey().plus(trips.times(Expr.ofInt(step.getValue())))));
    }
    return moves;
  }
}
