package io.magicdiv.core.lower;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.kernel.Kernel;
import io.magicdiv.core.kernel.Strips;
import io.magicdiv.core.loop.ElementType;
import io.magicdiv.core.scan.LoopOutline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Writes a kernel as a subclass of the agent's own. The JIT inlines {@code enter}, which makes the
 * cheap tests, into the loop's method, and never {@code run}.
 *
 * <p>Both return what the trips added to the loop's only carried local, if that is an {@code int}.
 * Otherwise they return a workspace that holds what was added to each. Zero means that nothing was
 * done.
 */
public final class KernelClass {
  private static final String DESCRIPTOR = "(" + KernelArguments.PARAMETERS + ")I";
  private static final Expr WORKSPACE = Expr.input("workspace", NumberType.INT);

  private final KernelBase base;
  private final Kernel kernel;
  private final KernelArguments arguments;
  private final ClassNode type;
  private int workspaceSlot;

  private KernelClass(KernelBase base, Kernel kernel, KernelArguments arguments) {
    this.base = base;
    this.kernel = kernel;
    this.arguments = arguments;
    this.type = SmallClass.extending(base.superclass());
  }

  public static byte[] write(KernelBase base, Kernel kernel, KernelArguments arguments) {
    return new KernelClass(base, kernel, arguments).write();
  }

  private byte[] write() {
    MethodVisitor bridge =
        SmallClass.addMethod(
            type, Opcodes.ACC_PUBLIC, "enter", DESCRIPTOR, SmallClass.FORCE_INLINE);
    forward(bridge, 1, "test");
    bridge.visitMaxs(KernelArguments.SLOTS, KernelArguments.SLOTS + 1);

    MethodNode test = method("test", SmallClass.FORCE_INLINE);
    KernelInputs inputs = inputs(test);
    for (Condition condition : kernel.entryTests()) {
      inputs.require(condition);
    }
    test.instructions.add(inputs.out.code);
    forward(test, 0, "run");
    finish(test, inputs);

    MethodNode run = method("run", SmallClass.DONT_INLINE);
    inputs = inputs(run);
    run(run, inputs);
    finish(run, inputs);
    return SmallClass.toBytes(type);
  }

  private MethodNode method(String methodName, String annotation) {
    MethodNode method =
        SmallClass.addMethod(type, Opcodes.ACC_STATIC, methodName, DESCRIPTOR, annotation);
    method.maxLocals = KernelArguments.SLOTS;
    return method;
  }

  private KernelInputs inputs(MethodNode method) {
    FrameState state = FrameState.IGNORED;
    for (int position = 0; position < LoopOutline.ARGUMENTS; position++) {
      state =
          state.with(
              KernelArguments.slotAt(position),
              position < LoopOutline.REFERENCES
                  ? "java/lang/Object"
                  : position < LoopOutline.FIRST_LONG ? Opcodes.INTEGER : Opcodes.LONG);
    }
    return new KernelInputs(
        method,
        new Assembler(method, KernelArguments.SLOTS),
        state,
        KernelArguments.SLOTS,
        kernel,
        arguments);
  }

  private void forward(MethodVisitor code, int firstSlot, String callee) {
    for (int position = 0; position < LoopOutline.ARGUMENTS; position++) {
      code.visitVarInsn(
          LoopOutline.typeAt(position).getOpcode(Opcodes.ILOAD),
          firstSlot + KernelArguments.slotAt(position));
    }
    code.visitMethodInsn(Opcodes.INVOKESTATIC, type.name, callee, DESCRIPTOR, false);
    code.visitInsn(Opcodes.IRETURN);
  }

  private static void finish(MethodNode method, KernelInputs inputs) {
    inputs.finish();
    inputs.out.push(0);
    inputs.out.op(Opcodes.IRETURN);
    method.instructions.add(inputs.out.code);
    Frames.dropShadowed(method, true);
  }

  private void run(MethodNode method, KernelInputs code) {
    Assembler out = code.out;
    KernelEmitter emitter = new KernelEmitter(kernel, code, type);
    emitter.prepare();
    List<Expr> added = new ArrayList<>();
    for (int position : arguments.outline.carried()) {
      added.add(rememberStart(code, position));
    }
    Strips strips = kernel.strips();
    boolean direct = arguments.outline.returnsDirectly();
    if (direct && strips == null) {
      trips(emitter, code);
      code.push(added.get(0));
      out.op(Opcodes.IRETURN);
      return;
    }
    out.call(Opcodes.INVOKESTATIC, base.workspace(), "acquire", "()I");
    code.store(WORKSPACE);
    code.require(Condition.of(WORKSPACE, Comparison.NOT_EQUAL, 0));
    code.push(WORKSPACE);
    out.call(Opcodes.INVOKESTATIC, base.workspace(), "numbered", "(I)L" + base.workspace() + ";");
    workspaceSlot = code.storeReference(base.workspace());
    FrameState holding = code.state();
    LabelNode start = code.label();
    for (Strips.Buffer buffer : strips == null ? List.<Strips.Buffer>of() : strips.buffers()) {
      pushBuffer(code, buffer.type(), buffer.number());
      code.storeBuffer(buffer);
    }
    trips(emitter, code);
    for (int index = 0; !direct && index < added.size(); index++) {
      pushBuffer(code, ElementType.LONG, 0);
      out.push(index);
      code.push(added.get(index).to(NumberType.LONG));
      out.op(Opcodes.LASTORE);
    }
    LabelNode end = code.label();
    if (direct) {
      release(code);
    }
    code.push(direct ? added.get(0) : WORKSPACE);
    out.op(Opcodes.IRETURN);
    LabelNode failed = new LabelNode();
    out.mark(failed, holding.push("java/lang/Throwable"));
    release(code);
    out.op(Opcodes.ATHROW);
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, end, failed, null));
  }

  /**
   * Returns what the trips will have added to a carried argument. One that the model does not carry
   * is dead.
   */
  private Expr rememberStart(KernelInputs code, int position) {
    for (Map.Entry<Expr, Integer> variable : kernel.model().slots().entrySet()) {
      if (arguments.slotOf(variable.getValue()) == KernelArguments.slotAt(position)) {
        Expr start = Expr.input("start" + position, variable.getKey().type());
        code.set(start, variable.getKey());
        return variable.getKey().minus(start);
      }
    }
    return Expr.ofInt(0);
  }

  private static void trips(KernelEmitter emitter, KernelInputs code) {
    LabelNode finished = new LabelNode();
    FrameState state = code.state();
    emitter.run(finished);
    code.out.mark(finished, state);
  }

  private void pushBuffer(KernelInputs code, ElementType element, int number) {
    code.out.loadReference(workspaceSlot);
    code.out.add(
        new FieldInsnNode(
            Opcodes.GETFIELD,
            base.workspace(),
            element == ElementType.INT ? "ints" : "longs",
            "[" + element.descriptor()));
    code.out.push(number);
    code.out.op(Opcodes.AALOAD);
  }

  private void release(KernelInputs code) {
    code.out.loadReference(workspaceSlot);
    code.out.push(0);
    code.out.add(new FieldInsnNode(Opcodes.PUTFIELD, base.workspace(), "busy", "I"));
  }
}
