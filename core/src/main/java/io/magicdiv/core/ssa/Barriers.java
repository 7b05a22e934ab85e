package io.magicdiv.core.ssa;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Finds the instructions, other than calls, allocations and locks, across which two reads of one
 * place may not be taken for one: those that can run other code, or synchronise with a thread.
 *
 * @param initialised whether the class's own static fields can be used without its initialiser
 */
record Barriers(EnclosingClass owner, boolean initialised) {
  boolean isBarrier(AbstractInsnNode instruction) {
    if (instruction instanceof FieldInsnNode field) {
      return !owner.declaresPlain(field) || EnclosingClass.isStatic(field) && !initialised;
    }
    // Resolving a class, a handle or a dynamic constant runs a class loader or a bootstrap method.
    return instruction instanceof TypeInsnNode
        || instruction instanceof LdcInsnNode ldc
            && !(ldc.cst instanceof Number || ldc.cst instanceof String);
  }
}
