package io.magicdiv.core.lower;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.strategy.Arm;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Emits the throw with which check mode reports a wrong result. */
final class CheckFailure {
  private static final String ERROR = "java/lang/AssertionError";
  private static final String BUILDER = "java/lang/StringBuilder";

  private CheckFailure() {}

  /** Emits the throw, with the site's operands on the stack. */
  static void emit(Assembler out, SiteFacts site, ExprEmitter operands) {
    DivisionKind operation = site.operation();
    operands.bind(Arm.divisor(operation));
    operands.bind(Arm.dividend(operation));
    out.reserveStack(4);
    out.add(new TypeInsnNode(Opcodes.NEW, ERROR));
    out.op(Opcodes.DUP);
    out.add(new TypeInsnNode(Opcodes.NEW, BUILDER));
    out.op(Opcodes.DUP);
    out.call(Opcodes.INVOKESPECIAL, BUILDER, "<init>", "()V");
    String heading = "magicdiv check failed at " + site.place() + ": " + operation.name() + " of ";
    append(out, heading, Arm.dividend(operation), operands);
    append(out, " by ", Arm.divisor(operation), operands);
    out.call(Opcodes.INVOKESPECIAL, ERROR, "<init>", "(Ljava/lang/Object;)V");
    out.op(Opcodes.ATHROW);
  }

  private static void append(Assembler out, String text, Expr operand, ExprEmitter operands) {
    out.add(new LdcInsnNode(text));
    out.call(Opcodes.INVOKEVIRTUAL, BUILDER, "append", "(Ljava/lang/String;)L" + BUILDER + ";");
    operands.emit(operand);
    String descriptor = Assembler.asmType(operand.type()).getDescriptor();
    out.call(Opcodes.INVOKEVIRTUAL, BUILDER, "append", "(" + descriptor + ")L" + BUILDER + ";");
  }
}
