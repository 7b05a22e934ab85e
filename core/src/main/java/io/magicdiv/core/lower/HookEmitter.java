package io.magicdiv.core.lower;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.LoopOutline;
import io.magicdiv.core.scan.MethodScan;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.strategy.Surroundings;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Inserts the calls with which a class reaches the agent.
 *
 * <p>A live {@code x / d} becomes {@code (d / d, siteHook.divide(x, d, code))}. The original
 * instruction stays, to throw for zero as it always did; the JIT folds {@code d / d} and keeps only
 * that test. In front of an outlined loop goes {@code i += loopHook.named(code).enter(arguments)}.
 *
 * <p>Nothing branches and no local is added, so the method streams through ASM with its frames as
 * they are, whatever its class file version.
 */
public final class HookEmitter extends ClassVisitor {
  /** Chooses the sites and the loops. A negative number leaves one as it is. */
  public interface Numbering {
    int site(int method, int division, DivisionKind operation);

    int loop(int method, LoopOutline outline);
  }

  private final byte[] bytes;
  private final ClassScan scan;
  private final String siteHook;
  private final String loopHook;
  private final Numbering numbering;
  private String className = "";
  private int position;
  private @Nullable Sites current;
  private boolean changed;

  private HookEmitter(
      byte[] bytes, ClassScan scan, String siteHook, String loopHook, Numbering numbering) {
    super(Opcodes.ASM9);
    this.bytes = bytes;
    this.scan = scan;
    this.siteHook = siteHook;
    this.loopHook = loopHook;
    this.numbering = numbering;
  }

  /** Returns an upper bound on the bytes that making a site live adds. */
  public static int growth(DivisionKind operation) {
    return operation.type() == operation.divisorType() ? 10 : 14;
  }

  /** Returns an upper bound on the bytes that a loop's call adds. */
  public static int growth(LoopOutline outline) {
    int bytes = 9 + (outline.returnsDirectly() ? 5 : 3 + 12 * outline.carried().size());
    for (int position : outline.passed()) {
      LoopOutline.Argument argument = outline.arguments().get(position);
      bytes += argument == null ? 1 : argument.field().isEmpty() ? 2 : 4;
    }
    return bytes;
  }

  static int loadOpcode(int position) {
    return position < LoopOutline.REFERENCES
        ? Opcodes.ALOAD
        : position < LoopOutline.FIRST_LONG ? Opcodes.ILOAD : Opcodes.LLOAD;
  }

  /**
   * Returns the class with calls to the hooks, which are given by their internal names, or null if
   * none was chosen.
   *
   * @throws org.objectweb.asm.ClassTooLargeException if the constant pool overflows
   */
  public static byte @Nullable [] insert(
      byte[] bytes, ClassScan scan, String siteHook, String loopHook, Numbering numbering) {
    HookEmitter emitter = new HookEmitter(bytes, scan, siteHook, loopHook, numbering);
    ClassReader reader =
        new ClassReader(bytes) {
          @Override
          protected void readBytecodeInstructionOffset(int offset) {
            if (emitter.current != null) {
              emitter.current.beforeLabelsAt(offset);
            }
          }
        };
    ClassWriter writer = new ClassWriter(reader, 0);
    emitter.cv = writer;
    emitter.className = reader.getClassName();
    // Before version 50 the JVM ignores frames, and ASM refuses them.
    reader.accept(emitter, scan.version() < Opcodes.V1_6 ? ClassReader.SKIP_FRAMES : 0);
    return emitter.changed ? writer.toByteArray() : null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor writer = super.visitMethod(access, name, descriptor, signature, exceptions);
    int method = position++;
    current = scan.methods().get(method).mayCallHooks() ? new Sites(writer, method) : null;
    return current == null ? writer : current;
  }

  private final class Sites extends MethodVisitor {

    private final int method;
    private int divisions;
    private int stackForSites;
    private int stackForLoops;

    /** The most that the stack holds at any frame, and so at the top of any loop. */
    private int stackAtFrames = -1;

    Sites(MethodVisitor writer, int method) {
      super(Opcodes.ASM9, writer);
      this.method = method;
    }

    @Override
    public void visitInsn(int opcode) {
      DivisionKind operation = DivisionKind.ofOpcode(opcode);
      int number = before(operation);
      super.visitInsn(opcode);
      after(operation, number);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      DivisionKind operation = DivisionKind.ofCall(opcode, owner, name, descriptor);
      int number = before(operation);
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      after(operation, number);
    }

    @Override
    public void visitFrame(
        int type, int localCount, Object[] locals, int stackCount, Object[] stack) {
      stackAtFrames = Math.max(stackAtFrames, 2 * stackCount);
      super.visitFrame(type, localCount, locals, stackCount, stack);
    }

    /** C1 gives a frame a word for each slot of the stack, so the bound is a close one. */
    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      int below = stackAtFrames < 0 || scan.version() < Opcodes.V1_7 ? maxStack : stackAtFrames;
      int forLoops = stackForLoops > 0 ? below + stackForLoops : 0;
      super.visitMaxs(Math.min(Math.max(maxStack + stackForSites, forLoops), 0xFFFF), maxLocals);
    }

    /**
     * The call goes before the header's labels, so only the code that falls into the loop runs it.
     */
    void beforeLabelsAt(int offset) {
      for (LoopOutline outline : scan.methods().get(method).loops()) {
        int number = outline.entryOffset() == offset ? numbering.loop(method, outline) : -1;
        if (number >= 0) {
          changed = true;

          super.visitLdcInsn(
              (long) SiteCode.ofLoop(number).bits() << 32
                  | outline.fingerprint(bytes, method) & 0xFFFF_FFFFL);
          super.visitMethodInsn(
              Opcodes.INVOKESTATIC, loopHook, "named", "(J)L" + loopHook + ";", false);
          StringBuilder descriptor = new StringBuilder("(");
          for (int at : outline.passed()) {
            pushArgument(outline.arguments().get(at), loadOpcode(at));
            descriptor.append(KernelArguments.descriptorAt(at));
          }
          descriptor.append(")I");
          super.visitMethodInsn(
              Opcodes.INVOKEVIRTUAL, loopHook, "enter", descriptor.toString(), false);
          stackForLoops =
              Math.max(stackForLoops, Type.getArgumentsAndReturnSizes(descriptor.toString()) >> 2);
          addResults(outline);
        }
      }
    }

    private void pushArgument(LoopOutline.@Nullable Argument argument, int load) {
      if (argument == null) {
        super.visitInsn(
            load == Opcodes.ALOAD
                ? Opcodes.ACONST_NULL
                : load == Opcodes.ILOAD ? Opcodes.ICONST_0 : Opcodes.LCONST_0);
      } else if (argument.field().isEmpty()) {
        super.visitVarInsn(load, argument.slot());
      } else {
        if (argument.slot() == 0) {
          super.visitVarInsn(Opcodes.ALOAD, 0);
        }
        super.visitFieldInsn(
            argument.slot() == 0 ? Opcodes.GETFIELD : Opcodes.GETSTATIC,
            className,
            argument.field(),
            argument.descriptor());
      }
    }

    private void addResults(LoopOutline outline) {
      for (int index = 0; index < outline.carried().size(); index++) {
        int at = outline.carried().get(index);
        Type type = at < LoopOutline.FIRST_LONG ? Type.INT_TYPE : Type.LONG_TYPE;
        if (!outline.returnsDirectly()) {
          super.visitInsn(Opcodes.DUP);
          super.visitIntInsn(Opcodes.BIPUSH, index);
          super.visitMethodInsn(Opcodes.INVOKESTATIC, loopHook, "result", "(II)J", false);
          super.visitInsn(at < LoopOutline.FIRST_LONG ? Opcodes.L2I : Opcodes.NOP);
        }
        int slot = requireNonNull(outline.arguments().get(at)).slot();
        super.visitVarInsn(type.getOpcode(Opcodes.ILOAD), slot);
        super.visitInsn(type.getOpcode(Opcodes.IADD));
        super.visitVarInsn(type.getOpcode(Opcodes.ISTORE), slot);
      }
      if (!outline.returnsDirectly()) {
        super.visitMethodInsn(Opcodes.INVOKESTATIC, loopHook, "release", "(I)V", false);
      }
    }

    private Surroundings surroundings(int division) {
      MethodScan raw = scan.methods().get(method);
      return raw.besideReductions().get(division)
          ? Surroundings.BESIDE_REDUCTION
          : raw.loopAround(division) != null ? Surroundings.PLAIN_LOOP : Surroundings.UNKNOWN;
    }

    private void push(int code) {
      if (code <= Short.MAX_VALUE) {
        super.visitIntInsn(Opcodes.SIPUSH, code);
      } else {
        super.visitLdcInsn(code);
      }
    }

    private int before(@Nullable DivisionKind operation) {
      int number = operation == null ? -1 : numbering.site(method, divisions++, operation);
      if (operation == null || number < 0) {
        return -1;
      }
      stackForSites =
          Math.max(
              stackForSites,
              2 * operation.type().slots() + (operation.type() == operation.divisorType() ? 0 : 1));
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

    private void after(@Nullable DivisionKind operation, int number) {
      if (operation == null || number < 0) {
        return;
      }
      changed = true;
      boolean givesInt = operation.resultType() == NumberType.INT;
      super.visitInsn(givesInt ? Opcodes.POP : Opcodes.POP2);
      if (operation.type() != operation.divisorType()) {
        super.visitInsn(Opcodes.I2L);
      }
      push(SiteCode.of(number, operation).within(surroundings(divisions - 1)).bits());
      super.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          siteHook,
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
