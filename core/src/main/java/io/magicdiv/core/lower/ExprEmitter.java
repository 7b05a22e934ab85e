package io.magicdiv.core.lower;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LabelNode;

/** Emits expression graphs along one straight path, keeping shared values in scratch locals. */
final class ExprEmitter {
  private final Assembler out;
  private final Map<Expr, Integer> slots;
  private final Set<Expr> shared;
  private int nextSlot;

  /**
   * Creates an emitter for the given roots, which must be emitted in order.
   *
   * @param available the values that locals already hold
   * @param firstScratch the first slot that may be overwritten
   */
  ExprEmitter(Assembler out, Map<Expr, Integer> available, int firstScratch, List<Expr> roots) {
    this.out = out;
    this.slots = new HashMap<>(available);
    this.shared = sharedAbove(available.keySet(), roots);
    this.nextSlot = firstScratch;
  }

  private static Set<Expr> sharedAbove(Set<Expr> available, List<Expr> roots) {
    Set<Expr> seen = new HashSet<>();
    Set<Expr> shared = new HashSet<>();
    Deque<Expr> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      Expr node = pending.pop();
      if (!seen.add(node)) {
        shared.add(node);
      } else if (!available.contains(node)) {
        pending.addAll(node.operands());
      }
    }
    return shared;
  }

  boolean has(Expr value) {
    return slots.containsKey(value);
  }

  /** Pops the top of the stack into a scratch local, which stands for {@code value} from now on. */
  void bind(Expr value) {
    out.store(value.type(), nextSlot);
    slots.put(value, nextSlot);
    nextSlot += value.type().slots();
  }

  void emit(Expr value) {
    emit(value, 0);
  }

  /**
   * Emits a value so that an arithmetic instruction yields it. A NullPointerException's message
   * prints such an index as "...", like the division's, but would name a local or a constant.
   */
  void emitAsArithmetic(Expr value) {
    boolean plain = has(value) || value.operands().isEmpty() || isCall(value);
    emit(value);
    if (plain) {
      out.push(Expr.constant(value.type(), 0));
      out.op(Assembler.asmType(value.type()).getOpcode(Opcodes.IADD));
    }
  }

  /** Jumps to {@code otherwise} unless the condition holds. */
  void require(Condition condition, LabelNode otherwise) {
    if (condition.isTrue()) {
      return;
    }
    Expr right = condition.right();
    boolean isInt = right.type() == NumberType.INT;
    boolean againstZero = isInt && right.isConstant() && right.bits() == 0;
    emit(condition.left());
    if (!againstZero) {
      emit(right, right.type().slots());
    }
    if (!isInt) {
      out.op(Opcodes.LCMP);
    }
    // Comparison lists its constants in opcode order.
    int first = isInt && !againstZero ? Opcodes.IF_ICMPEQ : Opcodes.IFEQ;
    out.jump(first + condition.comparison().negated().ordinal(), otherwise);
  }

  private void emit(Expr node, int depth) {
    out.reserveStack(depth);
    Integer slot = slots.get(node);
    if (slot != null) {
      out.load(node.type(), slot);
    } else if (node.isConstant()) {
      out.push(node);
    } else {
      int used = depth;
      for (Expr operand : node.operands()) {
        emit(operand, used);
        used += operand.type().slots();
      }
      operation(node);
      if (shared.contains(node)) {
        out.dup(node.type());
        bind(node);
      }
    }
  }

  private static boolean isCall(Expr node) {
    return node.operator().method(node.type()) != null;
  }

  private void operation(Expr node) {
    NumberType operand = node.operands().get(0).type();
    Type result = Assembler.asmType(node.type());
    Operator.JdkMethod method = node.operator().method(operand);
    if (method != null) {
      Type[] parameters = new Type[node.operands().size()];
      Arrays.fill(parameters, Assembler.asmType(operand));
      String owner = "java/lang/" + method.simpleClassName();
      out.call(
          Opcodes.INVOKESTATIC, owner, method.name(), Type.getMethodDescriptor(result, parameters));
    } else if (node.operator() == Operator.CONVERT) {
      // Casts are numbered by source, then by target, in NumberType's order and skipping the same
      // type.
      int from = operand.ordinal();
      int to = node.type().ordinal();
      out.op(Opcodes.I2L + 3 * from + (to > from ? to - 1 : to));
    } else {
      out.op(result.getOpcode(intOpcode(node.operator())));
    }
  }

  private static int intOpcode(Operator operator) {
    return switch (operator) {
      case ADD -> Opcodes.IADD;
      case SUBTRACT -> Opcodes.ISUB;
      case MULTIPLY -> Opcodes.IMUL;
      case DIVIDE -> Opcodes.IDIV;
      case NEGATE -> Opcodes.INEG;
      case AND -> Opcodes.IAND;
      case OR -> Opcodes.IOR;
      case XOR -> Opcodes.IXOR;
      case SHIFT_LEFT -> Opcodes.ISHL;
      case SHIFT_RIGHT -> Opcodes.ISHR;
      case SHIFT_RIGHT_UNSIGNED -> Opcodes.IUSHR;
      default -> throw new IllegalArgumentException("no instruction for " + operator);
    };
  }
}
