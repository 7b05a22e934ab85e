package io.magicdiv.core.lower;

import static io.magicdiv.core.expr.NumberType.DOUBLE;
import static io.magicdiv.core.expr.NumberType.FLOAT;
import static io.magicdiv.core.expr.NumberType.INT;
import static io.magicdiv.core.expr.NumberType.LONG;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Builds a run of instructions for a method, and raises the method's limits to fit it. */
final class Assembler {
  /** Room for the widest fixed pattern: the operands of a check's message or of a recorder call. */
  private static final int STACK_MARGIN = 6;

  final InsnList code = new InsnList();
  private final MethodNode method;
  private int stackInUse;

  Assembler(MethodNode method, int originalStack) {
    this.method = method;
    this.stackInUse = originalStack;
    reserveStack(0);
  }

  static Type asmType(NumberType type) {
    return switch (type) {
      case INT -> Type.INT_TYPE;
      case LONG -> Type.LONG_TYPE;
      case FLOAT -> Type.FLOAT_TYPE;
      case DOUBLE -> Type.DOUBLE_TYPE;
    };
  }

  void reserveStack(int slots) {
    method.maxStack = Math.max(method.maxStack, stackInUse + slots + STACK_MARGIN);
  }

  /** Notes values that stay on the stack while more code is emitted. */
  void reserveMore(int slots) {
    stackInUse += slots;
    reserveStack(0);
  }

  void add(AbstractInsnNode instruction) {
    code.add(instruction);
  }

  /** Adds a copy of an instruction that does not jump. */
  void copy(AbstractInsnNode instruction) {
    add(instruction.clone(Map.of()));
  }

  void op(int opcode) {
    add(new InsnNode(opcode));
  }

  void load(NumberType type, int slot) {
    add(new VarInsnNode(asmType(type).getOpcode(Opcodes.ILOAD), slot));
  }

  void store(NumberType type, int slot) {
    add(new VarInsnNode(asmType(type).getOpcode(Opcodes.ISTORE), slot));
    method.maxLocals = Math.max(method.maxLocals, slot + type.slots());
  }

  void loadReference(int slot) {
    add(new VarInsnNode(Opcodes.ALOAD, slot));
  }

  void storeReference(int slot) {
    add(new VarInsnNode(Opcodes.ASTORE, slot));
    method.maxLocals = Math.max(method.maxLocals, slot + 1);
  }

  void dup(NumberType type) {
    op(type.slots() == 1 ? Opcodes.DUP : Opcodes.DUP2);
  }

  void pop(NumberType type) {
    op(type.slots() == 1 ? Opcodes.POP : Opcodes.POP2);
  }

  void call(int opcode, String owner, String name, String descriptor) {
    add(new MethodInsnNode(opcode, owner, name, descriptor, false));
  }

  void jump(int opcode, LabelNode target) {
    add(new JumpInsnNode(opcode, target));
  }

  /** Places a jump target. */
  void mark(LabelNode label, FrameState state) {
    add(label);
    add(state.toNode());
  }

  void push(Expr constant) {
    long bits = constant.bits();
    switch (constant.type()) {
      case INT -> push((int) bits);
      case LONG ->
          add(
              bits == 0 || bits == 1
                  ? new InsnNode(Opcodes.LCONST_0 + (int) bits)
                  : new LdcInsnNode(bits));
      case FLOAT -> add(new LdcInsnNode(Float.intBitsToFloat((int) bits)));
      case DOUBLE -> add(new LdcInsnNode(Double.longBitsToDouble(bits)));
    }
  }

  void push(int value) {
    if (value >= -1 && value <= 5) {
      op(Opcodes.ICONST_0 + value);
    } else if (value == (short) value) {
      add(new IntInsnNode(value == (byte) value ? Opcodes.BIPUSH : Opcodes.SIPUSH, value));
    } else {
      add(new LdcInsnNode(value));
    }
  }
}
