package io.magicdiv.core.lower;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.ssa.SsaMethod;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Inserts the calls with which a training run records a method's divisions. */
public final class ProbeEmitter {
  /** An upper bound on the bytes that one site's calls add. */
  public static final int BYTES_PER_SITE = 38;

  private final ClassNode owner;
  private final MethodNode method;
  private final String recorder;
  private final int scratch;
  private final int originalStack;

  /**
   * Creates an emitter.
   *
   * @param recorder the internal name of a class with the public static methods {@code enter(String
   *     key)} and {@code record(long x, long d, String key)}
   */
  public ProbeEmitter(ClassNode owner, MethodNode method, String recorder) {
    this.owner = owner;
    this.method = method;
    this.recorder = recorder;
    this.scratch = method.maxLocals;
    this.originalStack = method.maxStack;
  }

  /** Edits the method in place, so that each site reports under its key. */
  public void emit(SsaMethod ssa, Map<SiteFacts, String> keys) throws MalformedClassException {
    Set<AbstractInsnNode> headers = new HashSet<>();
    for (Loop loop : ssa.loops()) {
      headers.add(loop.header().first());
    }
    Frames frames = new Frames(owner, method, headers);
    for (Loop loop : ssa.loops()) {
      Assembler out = new Assembler(method, originalStack);
      for (Map.Entry<SiteFacts, String> site : keys.entrySet()) {
        if (site.getKey().loop() == loop && loop.acceptsPreheader()) {
          out.add(new LdcInsnNode(site.getValue()));
          out.call(Opcodes.INVOKESTATIC, recorder, "enter", "(Ljava/lang/String;)V");
        }
      }
      if (out.code.size() > 0) {
        FrameState state = frames.before(loop.header().first());
        LoopEntry.insert(method, loop, out, state, state);
      }
    }
    for (Map.Entry<SiteFacts, String> site : keys.entrySet()) {
      probe(site.getKey(), site.getValue());
    }
    frames.tidy();
  }

  private void probe(SiteFacts site, String key) {
    DivisionKind operation = site.operation();
    Assembler out = new Assembler(method, originalStack);
    out.store(operation.divisorType(), scratch);
    out.dup(operation.type());
    widen(out, operation.type());
    out.load(operation.divisorType(), scratch);
    widen(out, operation.divisorType());
    out.add(new LdcInsnNode(key));
    out.call(Opcodes.INVOKESTATIC, recorder, "record", "(JJLjava/lang/String;)V");
    out.load(operation.divisorType(), scratch);
    method.instructions.insertBefore(site.instruction(), out.code);
  }

  private static void widen(Assembler out, NumberType type) {
    if (type == NumberType.INT) {
      out.op(Opcodes.I2L);
    }
  }
}
