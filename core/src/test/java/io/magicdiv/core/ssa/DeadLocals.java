package io.magicdiv.core.ssa;

import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Puts liveness to the test of running code. */
public final class DeadLocals {
  private DeadLocals() {}

  /** Returns the class with each block overwriting the dead locals from a slot on. */
  public static byte[] clobber(byte[] bytes, int firstSlot) throws AnalyzerException {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, ClassReader.SKIP_FRAMES);
    for (MethodNode method : type.methods) {
      try {
        clobber(method, firstSlot);
      } catch (UnsupportedFlowException e) {
        return bytes;
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    type.accept(writer);
    return writer.toByteArray();
  }

  private static void clobber(MethodNode method, int firstSlot)
      throws UnsupportedFlowException, AnalyzerException {
    Budget budget = new Budget();
    budget.startMethod();
    List<Block> blocks = new ControlFlow(method, budget).blocks;
    Liveness liveness = new Liveness(blocks, budget);
    for (Block block : blocks.subList(1, blocks.size())) {
      BitSet live = liveness.atStartOfAny(List.of(block));
      for (int slot = live.nextClearBit(firstSlot);
          slot < method.maxLocals;
          slot = live.nextClearBit(slot + 1)) {
        method.instructions.insertBefore(block.first(), new LdcInsnNode(0xBAD));
        method.instructions.insertBefore(block.first(), new VarInsnNode(Opcodes.ISTORE, slot));
      }
    }
  }
}
