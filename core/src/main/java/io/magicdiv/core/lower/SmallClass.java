package io.magicdiv.core.lower;

import static java.util.Objects.requireNonNull;

import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** What the classes that the agent defines for itself have in common. */
public final class SmallClass {
  static final String FORCE_INLINE = "Ljdk/internal/vm/annotation/ForceInline;";
  static final String DONT_INLINE = "Ljdk/internal/vm/annotation/DontInline;";

  private SmallClass() {}

  /** Returns a class with a public constructor, that is named after its superclass. */
  static ClassNode extending(String superclass) {
    return named(superclass + "$Written", superclass);
  }

  private static ClassNode named(String name, String superclass) {
    ClassNode type = new ClassNode();
    type.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, superclass, null);
    MethodVisitor constructor = type.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
    constructor.visitVarInsn(Opcodes.ALOAD, 0);
    constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, superclass, "<init>", "()V", false);
    constructor.visitInsn(Opcodes.RETURN);
    constructor.visitMaxs(1, 1);
    return type;
  }

  static MethodNode addMethod(
      ClassNode type, int access, String name, String descriptor, String annotation) {
    MethodNode method = (MethodNode) type.visitMethod(access, name, descriptor, null, null);
    method.visitAnnotation(annotation, true).visitEnd();
    return method;
  }

  static byte[] toBytes(ClassNode type) {
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  /**
   * Returns the class file, or throws a {@link VerifyError}. The JVM trusts a class of the JDK's
   * loader, where a mistake would crash it. A copy in another loader is verified.
   */
  public static byte[] verified(byte[] classFile, String superclass) {
    Verifier verifier = new Verifier();
    verifier.define(toBytes(named(superclass, "java/lang/Object")));
    requireNonNull(verifier.define(classFile).getConstructors());
    return classFile;
  }

  private static final class Verifier extends ClassLoader {
    Verifier() {
      super(null);
    }

    Class<?> define(byte[] classFile) {
      return defineClass(null, classFile, 0, classFile.length);
    }
  }
}
