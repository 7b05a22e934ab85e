package io.magicdiv.core.generated;

import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Writes the class around a generated method, and the classes that it may initialise. */
final class Classes {
  private Classes() {}

  /** Returns classes whose initialisers change the world and a static field of the named class. */
  static Map<String, byte[]> lazy(String name) {
    Map<String, byte[]> classes = new HashMap<>();
    for (int index = 0; index < Code.LAZY_CLASSES; index++) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      writer.visit(
          Opcodes.V1_8, Opcodes.ACC_PUBLIC, "Lazy" + index, null, "java/lang/Object", null);
      writer.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "value", "I", null, null);
      MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
      code.visitMethodInsn(Opcodes.INVOKESTATIC, Code.WORLD, "disturb", "()V", false);
      code.visitLdcInsn(1_000_003 + index);
      code.visitFieldInsn(Opcodes.PUTSTATIC, name, "shared", "I");
      code.visitInsn(Opcodes.RETURN);
      code.visitMaxs(0, 0);
      classes.put("Lazy" + index, writer.toByteArray());
    }
    return classes;
  }

  static byte[] withMethod(String name, Node body, int version) {
    ClassWriter writer =
        new ClassWriter(
            version == Opcodes.V1_5 ? ClassWriter.COMPUTE_MAXS : ClassWriter.COMPUTE_FRAMES);
    writer.visit(version, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
    writer.visitSource("Generated", null);
    writer.visitField(Opcodes.ACC_PUBLIC, "own", "I", null, null);
    writer.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_VOLATILE, "pulse", "I", null, null);
    writer.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "shared", "I", null, null);
    MethodVisitor constructor = writer.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
    constructor.visitVarInsn(Opcodes.ALOAD, 0);
    constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    constructor.visitInsn(Opcodes.RETURN);
    constructor.visitMaxs(0, 0);

    Code code = new Code(name);
    code.op(Opcodes.LCONST_1);
    code.local(Opcodes.LSTORE, Code.HASH);
    code.worldField("ints", "[I");
    code.local(Opcodes.ASTORE, Code.INTS);
    code.worldField("out", "[I");
    code.local(Opcodes.ASTORE, Code.OUT);
    for (int slot = Code.EXTRA; slot < Code.EXTRA + 2; slot++) {
      code.push(slot);
      code.local(Opcodes.ISTORE, slot);
    }
    new Statements(code).write(body);
    // The second extra local is not always used, so that what it carries may reach the end by the
    // first alone.
    for (int slot = Code.EXTRA; slot <= Code.EXTRA + body.choice() % 2; slot++) {
      code.local(Opcodes.ILOAD, slot);
      code.op(Opcodes.I2L);
      code.accumulate();
    }
    code.local(Opcodes.LLOAD, Code.HASH);
    code.op(Opcodes.LRETURN);
    code.method.accept(writer);
    return writer.toByteArray();
  }
}
