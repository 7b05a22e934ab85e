package io.magicdiv.core.emission;

import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.analysis.MethodFacts;
import io.magicdiv.core.analysis.Operation;
import io.magicdiv.core.analysis.SiteFacts;
import io.magicdiv.core.arithmetic.NumberType;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Inserts the calls with which a training run records a method's divisions. */
public final class ProbeEmitter {
  /** An upper bound on the bytes that one site's calls add. */
  public static final int BYTES_PER_SITE = 32;

  private final ClassNode owner;
  private final MethodNode method;
  private final String recorder;
  private final int scratch;
  private final int originalStack;

  /**
   * Creates an emitter.
   *
   * @param recorder the internal name of a class with the public static methods {@code enter(int
   *     site)} and {@code divide(long dividend, long divisor, int site)}
   */
  public ProbeEmitter(ClassNode owner, MethodNode method, String recorder) {
    this.owner = owner;
    this.method = method;
    this.recorder = recorder;
    this.scratch = method.maxLocals;
    this.originalStack = method.maxStack;
  }

  /** Edits the method in place, so that each site reports under its number. */
  public void emit(MethodFacts facts, Map<SiteFacts, Integer> numbers) {
    Set<AbstractInsnNode> headers = new HashSet<>();
    for (Loop loop : facts.loops()) {
      headers.add(loop.header().first());
    }
    Frames frames = new Frames(owner, method, headers);
    for (Loop loop : facts.loops()) {
      Assembler out = new Assembler(method, originalStack);
      for (Map.Entry<SiteFacts, Integer> site : numbers.entrySet()) {
        if (site.getKey().loop() == loop && loop.acceptsSetUp()) {
          out.push(site.getValue());
          out.call(Opcodes.INVOKESTATIC, recorder, "enter", "(I)V");
        }
      }
      if (out.code.size() > 0) {
        FrameState state = frames.before(loop.header().first());
        LoopEntry.insert(method, loop, out, state, state);
      }
    }
    for (Map.Entry<SiteFacts, Integer> site : numbers.entrySet()) {
      probe(site.getKey(), site.getValue());
    }
    frames.tidy();
  }

  private void probe(SiteFacts site, int number) {
    Operation operation = site.operation();
    Assembler out = new Assembler(method, originalStack);
    out.store(operation.divisorType(), scratch);
    out.dup(operation.type());
    widen(out, operation.type());
    out.load(operation.divisorType(), scratch);
    widen(out, operation.divisorType());
    out.push(number);
    out.call(Opcodes.INVOKESTATIC, recorder, "divide", "(JJI)V");
    out.load(operation.divisorType(), scratch);
    method.instructions.insertBefore(site.instruction(), out.code);
  }

  private static void widen(Assembler out, NumberType type) {
    if (type == NumberType.INT) {
      out.op(Opcodes.I2L);
    }
  }
}
