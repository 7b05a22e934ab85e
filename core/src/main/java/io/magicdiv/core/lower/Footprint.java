package io.magicdiv.core.lower;

import io.magicdiv.core.expr.Operator;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * What new code adds to a method.
 *
 * @param bytes an upper bound
 * @param jdkClasses the internal names of the classes that the method's loader must find
 * @param release the oldest Java release that can link it
 */
public record Footprint(int bytes, int slots, Set<String> jdkClasses, int release) {

  static Footprint of(MethodNode code, int slots) {
    int bytes = 0;
    int release = 1;
    Set<String> classes = new HashSet<>();
    for (AbstractInsnNode instruction : code.instructions) {
      bytes += size(instruction);
      if (instruction instanceof MethodInsnNode call) {
        classes.add(call.owner);
        release = Math.max(release, since(call));
      }
    }
    for (TryCatchBlockNode range : code.tryCatchBlocks) {
      Collections.addAll(classes, range.type, "java/lang/Throwable");
    }
    return new Footprint(bytes, slots, classes, release);
  }

  private static int since(MethodInsnNode call) {
    for (Operator operator : Operator.values()) {
      if (operator.symbol().equals(call.name)) {
        return operator.since();
      }
    }
    return 1;
  }

  private static int size(AbstractInsnNode instruction) {
    if (instruction instanceof VarInsnNode local) {
      return local.var < 4 ? 1 : local.var < 256 ? 2 : 4;
    }
    return instruction.getOpcode() < 0
        ? 0
        : instruction instanceof InsnNode ? 1 : instruction.getOpcode() == Opcodes.BIPUSH ? 2 : 3;
  }
}
