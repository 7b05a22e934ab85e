package io.magicdiv.core.emission;

import io.magicdiv.core.analysis.Operation;
import io.magicdiv.core.arithmetic.NumberType;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Makes divisions live: {@code x / d} becomes {@code (d / d, hook.divide(x, d, code))}.
 *
 * <p>The original instruction stays, to throw for zero as it always did; the JIT folds {@code d /
 * d} and keeps only that test. Nothing branches and no local is added, so the method streams
 * through ASM with its frames as they are, whatever its class file version.
 */
public final class LiveEmitter extends ClassVisitor {
  /** Chooses the sites. */
  public interface Numbering {
    /** Returns the number of a method's division, or a negative one to leave it as it is. */
    int number(int method, int division, Operation operation);
  }

  private final BitSet methods;
  private final String hook;
  private final Numbering numbering;
  private int position;
  private boolean changed;

  private LiveEmitter(ClassWriter writer, BitSet methods, String hook, Numbering numbering) {
    super(Opcodes.ASM9, writer);
    this.methods = methods;
    this.hook = hook;
    this.numbering = numbering;
  }

  /** Returns an upper bound on the bytes that making a site live adds. */
  public static int growth(Operation operation) {
    return operation.type() == operation.divisorType() ? 10 : 14;
  }

  /**
   * Returns the class with live sites in the methods at the given positions, or null if none was
   * chosen.
   *
   * @param hook the internal name of the class that the sites call
   * @throws ClassTooLargeException if the constant pool overflows
   */
  public static byte @Nullable [] insert(
      byte[] bytes, BitSet methods, String hook, Numbering numbering) {
    ClassReader reader = new ClassReader(bytes);
    ClassWriter writer = new ClassWriter(reader, 0);
    LiveEmitter emitter = new LiveEmitter(writer, methods, hook, numbering);
    // Before version 50 the JVM ignores frames, and ASM refuses them.
    reader.accept(
        emitter, reader.readUnsignedShort(6) < Opcodes.V1_6 ? ClassReader.SKIP_FRAMES : 0);
    return emitter.changed ? writer.toByteArray() : null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor writer = super.visitMethod(access, name, descriptor, signature, exceptions);
    int method = position++;
    return methods.get(method) ? new Sites(writer, method) : writer;
  }

  private final class Sites extends MethodVisitor {
    private static final int EXTRA_STACK = 6;

    private final int method;
    private int divisions;

    Sites(MethodVisitor writer, int method) {
      super(Opcodes.ASM9, writer);
      this.method = method;
    }

    @Override
    public void visitInsn(int opcode) {
      Operation operation = Operation.ofOpcode(opcode);
      int number = before(operation);
      super.visitInsn(opcode);
      after(operation, number);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      Operation operation = Operation.ofCall(opcode, owner, name, descriptor);
      int number = before(operation);
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      after(operation, number);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitMaxs(Math.min(maxStack + EXTRA_STACK, 0xFFFF), maxLocals);
    }

    private int before(@Nullable Operation operation) {
      int number = operation == null ? -1 : numbering.number(method, divisions++, operation);
      if (operation == null || number < 0) {
        return -1;
      }
      int dup = operation.divisorType() == NumberType.INT ? Opcodes.DUP : Opcodes.DUP2;
      super.visitInsn(dup);
      super.visitInsn(dup);
      if (operation.type() != operation.divisorType()) {
        super.visitInsn(Opcodes.I2L);
        super.visitInsn(Opcodes.DUP2_X1);
        super.visitInsn(Opcodes.POP2);
      }
      return number;
    }

    private void after(@Nullable Operation operation, int number) {
      if (operation == null || number < 0) {
        return;
      }
      changed = true;
      boolean givesInt = operation.resultType() == NumberType.INT;
      super.visitInsn(givesInt ? Opcodes.POP : Opcodes.POP2);
      if (operation.type() != operation.divisorType()) {
        super.visitInsn(Opcodes.I2L);
      }
      int code = SiteCode.of(number, operation).bits();
      if (code <= Short.MAX_VALUE) {
        super.visitIntInsn(Opcodes.SIPUSH, code);
      } else {
        super.visitLdcInsn(code);
      }
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          hook,
          "divide",
          operation.type() == NumberType.INT ? "(III)J" : "(JJI)J",
          false);
      if (givesInt) {
        // A NullPointerException's message prints this cast as "...", like the division, but would
        // name a call.
        super.visitInsn(Opcodes.L2I);
      }
    }
  }
}
