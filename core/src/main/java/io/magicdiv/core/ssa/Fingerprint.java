package io.magicdiv.core.ssa;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Tells whether a method's code has changed since a profile was recorded. */
public final class Fingerprint {
  private Fingerprint() {}

  /** Returns a hash of the instructions that ignores debug information and pool positions. */
  public static String of(MethodNode method) {
    int hash = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction.getOpcode() >= 0) {
        hash = (Integer.rotateLeft(hash, 5) + instruction.getOpcode()) * 0x9E3779B1;
        hash = (Integer.rotateLeft(hash, 5) + operandHash(instruction)) * 0x9E3779B1;
      }
    }
    return Long.toHexString(1L << 32 | hash & 0xFFFF_FFFFL).substring(1);
  }

  private static int operandHash(AbstractInsnNode instruction) {
    if (instruction instanceof VarInsnNode variable) {
      return variable.var;
    } else if (instruction instanceof IntInsnNode push) {
      return push.operand;
    } else if (instruction instanceof IincInsnNode increment) {
      return increment.var << 16 ^ increment.incr;
    } else if (instruction instanceof LdcInsnNode ldc && ldc.cst instanceof Number number) {
      return number.hashCode();
    } else if (instruction instanceof FieldInsnNode field) {
      return field.name.hashCode();
    } else if (instruction instanceof MethodInsnNode call) {
      return call.name.hashCode();
    }
    return 0;
  }
}
