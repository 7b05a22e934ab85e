package io.magicdiv.core.hook;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.LoopOutline;
import io.magicdiv.core.scan.MethodScan;
import io.magicdiv.core.ssa.DivisionKind;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Inserts the calls with which a class reaches the agent. A live {@code x / d} becomes {@code
 * hook.divide(x, d, code)}. In front of an outlined loop goes {@code i += hook.enter(arguments,
 * K.class, ticket)}.
 *
 * <p>Nothing branches and no local is added, so the method streams through ASM with its frames as
 * they are, whatever its class file version.
 */
public final class HookEmitter extends ClassVisitor {
  /** Chooses the sites and the loops. Each is told how many bytes its hook would add at most. */
  public interface Numbering {
    /** Returns the site's code, or null to leave it as it is. */
    @Nullable SiteCode site(int method, int division, DivisionKind operation, int growth);

    /** Returns the loop's ticket, or 0 to leave it as it is. */
    long loop(int method, LoopOutline outline, int growth);
  }

  /** No hook adds more constants to the pool than these. */
  private static final int CONSTANTS_FOR_SITE = 7;

  private static final int CONSTANTS_FOR_LOOP = 20;

  private final ClassScan scan;
  private final String hook;
  private final Numbering numbering;
  private final IdentityHashMap<Label, Integer> offsets = new IdentityHashMap<>();
  private String className = "";
  private int position;
  private int poolSize;
  private @Nullable Sites current;
  private boolean changed;

  private HookEmitter(ClassScan scan, String hook, Numbering numbering) {
    super(Opcodes.ASM9);
    this.scan = scan;
    this.hook = hook;
    this.numbering = numbering;
  }

  /**
   * Returns the class with calls to the hook, which is given by its internal name, or null if none
   * was chosen.
   *
   * @throws org.objectweb.asm.ClassTooLargeException if the constant pool overflows
   */
  public static byte @Nullable [] insert(
      byte[] bytes, ClassScan scan, String hook, Numbering numbering) {
    HookEmitter emitter = new HookEmitter(scan, hook, numbering);
    ClassReader reader =
        new ClassReader(bytes) {
          @Override
          protected void readBytecodeInstructionOffset(int offset) {
            if (emitter.current != null) {
              emitter.current.beforeLabelsAt(offset);
            }
          }

          @Override
          protected Label readLabel(int offset, Label[] labels) {
            Label label = super.readLabel(offset, labels);
            emitter.offsets.put(label, offset);
            return label;
          }
        };
    ClassWriter writer = new ClassWriter(reader, 0);
    emitter.cv = writer;
    emitter.className = reader.getClassName();
    emitter.poolSize = reader.getItemCount();
    // Before version 50 the JVM ignores frames, and ASM refuses them.
    reader.accept(emitter, scan.version() < Opcodes.V1_6 ? ClassReader.SKIP_FRAMES : 0);
    return emitter.changed ? writer.toByteArray() : null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor writer = super.visitMethod(access, name, descriptor, signature, exceptions);
    int method = position++;
    offsets.clear();
    current = scan.methods().get(method).mayCallHooks() ? new Sites(writer, method) : null;
    return current == null ? writer : current;
  }

  private final class Sites extends MethodVisitor {
    private final int method;
    private final MethodScan raw;

    /** For the entry of each loop, a label in front of its hook. */
    private final Map<Integer, Label> beforeHooks = new HashMap<>();

    private int divisions;
    private int stackForSites;
    private int stackForLoops;

    /** The most that the stack holds at any frame, and so at the top of any loop. */
    private int stackAtFrames = -1;

    Sites(MethodVisitor writer, int method) {
      super(Opcodes.ASM9, writer);
      this.method = method;
      this.raw = scan.methods().get(method);
      for (LoopOutline outline : raw.loops()) {
        beforeHooks.put(outline.entryOffset(), new Label());
      }
    }

    /** A range that starts at a loop takes its hook in, and one that ends there leaves it out. */
    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, String type) {
      super.visitTryCatchBlock(
          beforeHooks.getOrDefault(offsets.get(start), start),
          beforeHooks.getOrDefault(offsets.get(end), end),
          handler,
          type);
    }

    @Override
    public void visitInsn(int opcode) {
      if (!replace(DivisionKind.ofOpcode(opcode))) {
        super.visitInsn(opcode);
      }
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      if (!replace(DivisionKind.ofCall(opcode, owner, name, descriptor))) {
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      }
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

    private boolean replace(@Nullable DivisionKind operation) {
      if (operation == null) {
        return false;
      }
      int division = divisions++;
      // A NullPointerException's message prints a cast as "...", like the division, but would name
      // a call.
      boolean casts = raw.mayBeQuoted().get(division);
      int growth = (poolSize < 256 ? 2 : 3) + (operation.isCall() ? 0 : 2) + (casts ? 1 : 0);
      SiteCode code = numbering.site(method, division, operation, growth);
      if (code == null) {
        return false;
      }
      changed = true;
      poolSize += CONSTANTS_FOR_SITE;
      stackForSites = 1;
      boolean narrows = operation.resultType() != operation.type();
      super.visitLdcInsn(code.bits());
      call(
          casts ? "widened" : narrows ? "narrowed" : "divide",
          "("
              + letter(operation.type())
              + letter(operation.divisorType())
              + "I)"
              + (casts ? 'J' : letter(operation.resultType())));
      if (casts) {
        super.visitInsn(Opcodes.L2I);
      }
      return true;
    }

    private static char letter(NumberType type) {
      return type == NumberType.INT ? 'I' : 'J';
    }

    private void call(String name, String descriptor) {
      super.visitMethodInsn(Opcodes.INVOKESTATIC, hook, name, descriptor, false);
    }

    /**
     * The call goes before the header's labels, so only the code that falls into the loop runs it.
     */
    void beforeLabelsAt(int offset) {
      Label label = beforeHooks.get(offset);
      if (label == null) {
        return;
      }
      super.visitLabel(label);
      for (LoopOutline outline : raw.loops()) {
        long ticket =
            outline.entryOffset() == offset ? numbering.loop(method, outline, growth(outline)) : 0;
        if (ticket != 0) {
          changed = true;
          poolSize += CONSTANTS_FOR_LOOP;
          enter(outline, ticket);
          addResults(outline);
        }
      }
    }

    private static int growth(LoopOutline outline) {
      int bytes = 9 + (outline.returnsDirectly() ? 5 : 3 + 12 * outline.carried().size());
      for (int at : outline.passed()) {
        LoopOutline.Argument argument = outline.arguments().get(at);
        bytes += argument == null ? 1 : argument.field().isEmpty() ? 2 : 4;
      }
      return bytes;
    }

    private void enter(LoopOutline outline, long ticket) {
      StringBuilder descriptor = new StringBuilder("(");
      for (int at : outline.passed()) {
        pushArgument(outline.arguments().get(at), LoopOutline.typeAt(at).getOpcode(Opcodes.ILOAD));
        descriptor.append(LoopOutline.typeAt(at).getDescriptor());
      }
      // No instruction can name a class before version 49.
      if (scan.version() < Opcodes.V1_5) {
        super.visitInsn(Opcodes.ACONST_NULL);
      } else {
        super.visitLdcInsn(Type.getObjectType(className));
      }
      descriptor.append("Ljava/lang/Class;");
      super.visitLdcInsn(ticket);
      descriptor.append(outline.returnsDirectly() ? "J)I" : "J)Ljava/lang/Object;");
      call(outline.returnsDirectly() ? "enter" : "carry", descriptor.toString());
      stackForLoops =
          Math.max(
              stackForLoops, (Type.getArgumentsAndReturnSizes(descriptor.toString()) >> 2) - 1);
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
        Type type = LoopOutline.typeAt(at);
        if (!outline.returnsDirectly()) {
          super.visitInsn(Opcodes.DUP);
          super.visitIntInsn(Opcodes.BIPUSH, index);
          call("result", "(Ljava/lang/Object;I)J");
          super.visitInsn(at < LoopOutline.FIRST_LONG ? Opcodes.L2I : Opcodes.NOP);
        }
        int slot = requireNonNull(outline.arguments().get(at)).slot();
        super.visitVarInsn(type.getOpcode(Opcodes.ILOAD), slot);
        super.visitInsn(type.getOpcode(Opcodes.IADD));
        super.visitVarInsn(type.getOpcode(Opcodes.ISTORE), slot);
      }
      if (!outline.returnsDirectly()) {
        call("release", "(Ljava/lang/Object;)V");
      }
    }
  }
}
