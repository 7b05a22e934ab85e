package io.magicdiv.core.emission;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.analysis.Operation;
import io.magicdiv.core.arithmetic.Expr;
import io.magicdiv.core.planning.Arm;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Emits the throw with which check mode reports a wrong result. */
final class CheckFailure {
  private static final String ERROR = "java/lang/AssertionError";
  private static final String BUILDER = "java/lang/StringBuilder";

  private CheckFailure() {}

  static void emit(Assembler out, String site, Operation operation, Map<Expr, Integer> operands) {
    out.reserveStack(4);
    out.add(new TypeInsnNode(Opcodes.NEW, ERROR));
    out.op(Opcodes.DUP);
    out.add(new TypeInsnNode(Opcodes.NEW, BUILDER));
    out.op(Opcodes.DUP);
    out.call(Opcodes.INVOKESPECIAL, BUILDER, "<init>", "()V");
    String heading = "magicdiv check failed at " + site + ": " + operation.name() + " of ";
    append(out, heading, Arm.dividend(operation), operands);
    append(out, " by ", Arm.divisor(operation), operands);
    out.call(Opcodes.INVOKESPECIAL, ERROR, "<init>", "(Ljava/lang/Object;)V");
    out.op(Opcodes.ATHROW);
  }

  private static void append(Assembler out, String text, Expr operand, Map<Expr, Integer> slots) {
    out.add(new LdcInsnNode(text));
    out.call(Opcodes.INVOKEVIRTUAL, BUILDER, "append", "(Ljava/lang/String;)L" + BUILDER + ";");
    out.load(operand.type(), requireNonNull(slots.get(operand)));
    String descriptor = Assembler.asmType(operand.type()).getDescriptor();
    out.call(Opcodes.INVOKEVIRTUAL, BUILDER, "append", "(" + descriptor + ")L" + BUILDER + ";");
  }
}
