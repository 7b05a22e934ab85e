package io.magicdiv.core.hook;

import io.magicdiv.core.lower.ClassEditor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Tells which hooked loops another agent has left as they were. */
public final class LoopWitness {
  private static final int SEMANTIC_FLAGS = Opcodes.ACC_STATIC | Opcodes.ACC_VOLATILE;

  private LoopWitness() {}

  /**
   * Returns the {@code long} constants, the loops' tickets among them, that stand only in methods
   * whose code is the same in both versions of a class. There are none if a field has changed.
   */
  public static Set<Long> untouchedTickets(byte[] before, byte[] after) {
    ClassNode old = ClassEditor.whole(before);
    ClassNode changed = ClassEditor.whole(after);
    if (!fields(changed).containsAll(fields(old))) {
      return Set.of();
    }
    Map<String, MethodNode> oldMethods = new HashMap<>();
    for (MethodNode method : old.methods) {
      oldMethods.put(method.name + method.desc, method);
    }
    Set<Long> untouched = new HashSet<>();
    Set<Long> touched = new HashSet<>();
    for (MethodNode method : changed.methods) {
      List<Long> tickets = constants(method);
      MethodNode original = oldMethods.get(method.name + method.desc);
      boolean same =
          !tickets.isEmpty() && original != null && Arrays.equals(code(original), code(method));
      (same ? untouched : touched).addAll(tickets);
    }
    untouched.removeAll(touched);
    return untouched;
  }

  /**
   * Returns the JDK's class that calls Java agents, with calls of the witness's {@code lend} and
   * {@code tell} around each; or null if it is not as expected.
   */
  public static byte @Nullable [] patch(byte[] dispatcher, String witness) {
    ClassReader reader = new ClassReader(dispatcher);
    ClassWriter writer = new ClassWriter(reader, 0);
    Patcher patcher = new Patcher(writer, witness);
    reader.accept(patcher, 0);
    return patcher.calls == 1 ? writer.toByteArray() : null;
  }

  private static final class Patcher extends ClassVisitor {
    private static final String PARAMETERS =
        "(Ljava/lang/Module;Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/lang/Class;Ljava/security/ProtectionDomain;[B";
    private static final int BYTES_SLOT = 6;

    private final String witness;
    int calls;

    Patcher(ClassWriter writer, String witness) {
      super(Opcodes.ASM9, writer);
      this.witness = witness;
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String method, String parameters, String signature, String[] exceptions) {
      MethodVisitor writer = super.visitMethod(access, method, parameters, signature, exceptions);
      if (!method.equals("transform") || !parameters.startsWith(PARAMETERS)) {
        return writer;
      }
      return new MethodVisitor(Opcodes.ASM9, writer) {
        @Override
        public void visitMethodInsn(
            int opcode, String owner, String name, String descriptor, boolean isInterface) {
          boolean callsAgent = name.equals("transform") && descriptor.equals(PARAMETERS + ")[B");
          if (callsAgent) {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, witness, "lend", "([B)[B", false);
          }
          super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
          if (callsAgent) {
            calls++;
            super.visitVarInsn(Opcodes.ALOAD, 0);
            super.visitVarInsn(Opcodes.ALOAD, BYTES_SLOT);
            super.visitMethodInsn(
                Opcodes.INVOKESTATIC, witness, "tell", "([BLjava/lang/Object;[B)[B", false);
          }
        }
      };
    }
  }

  private static Set<String> fields(ClassNode type) {
    Set<String> fields = new HashSet<>();
    for (FieldNode field : type.fields) {
      fields.add(field.name + ";" + field.desc + ";" + (field.access & SEMANTIC_FLAGS));
    }
    return fields;
  }

  private static List<Long> constants(MethodNode method) {
    List<Long> constants = new ArrayList<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LdcInsnNode ldc && ldc.cst instanceof Long constant) {
        constants.add(constant);
      }
    }
    return constants;
  }

  /** Writes the code against a pool of its own, so that equal code gives equal bytes. */
  private static byte[] code(MethodNode method) {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, 0, "C", null, "java/lang/Object", null);
    MethodVisitor copy =
        writer.visitMethod(method.access & SEMANTIC_FLAGS, "m", method.desc, null, null);
    method.instructions.resetLabels();
    for (TryCatchBlockNode range : method.tryCatchBlocks) {
      range.accept(copy);
    }
    method.instructions.accept(copy);
    return writer.toByteArray();
  }
}
