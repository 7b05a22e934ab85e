package io.magicdiv.core.ssa;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Cuts a method into blocks and links them, exception edges included. */
final class BlockBuilder {
  private final MethodNode method;
  private final Budget budget;
  private final List<Block> blocks = new ArrayList<>();
  private final Map<LabelNode, Integer> blockAt = new HashMap<>();

  private BlockBuilder(MethodNode method, Budget budget) {
    this.method = method;
    this.budget = budget;
  }

  /** Returns the blocks in code order, after an empty one that stands for the method's entry. */
  static List<Block> blocksOf(MethodNode method, Budget budget)
      throws UnsupportedFlowException, AnalyzerException {
    BlockBuilder builder = new BlockBuilder(method, budget);
    builder.cut();
    builder.link();
    return builder.blocks;
  }

  private void cut() throws UnsupportedFlowException {
    Set<LabelNode> boundaries = new HashSet<>();
    for (AbstractInsnNode instruction : method.instructions) {
      boundaries.addAll(jumpTargets(instruction));
    }
    for (TryCatchBlockNode range : method.tryCatchBlocks) {
      Collections.addAll(boundaries, range.start, range.end, range.handler);
    }
    blocks.add(new Block());
    Block next = new Block();
    boolean startsBlock = true;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LabelNode label && boundaries.contains(label)) {
        blockAt.put(label, blocks.size());
        next.labels.add(label);
        startsBlock = true;
      } else if (instruction instanceof FrameNode frame) {
        next.frame = frame;
        startsBlock = true;
      } else if (instruction.getOpcode() >= 0) {
        if (startsBlock) {
          blocks.add(next);
          next = new Block();
        }
        append(blocks.get(blocks.size() - 1), instruction);
        startsBlock = !continues(instruction.getOpcode()) || instruction instanceof JumpInsnNode;
      }
    }
  }

  private static void append(Block block, AbstractInsnNode instruction)
      throws UnsupportedFlowException {
    int opcode = instruction.getOpcode();
    if (opcode == Opcodes.JSR || opcode == Opcodes.RET) {
      throw new UnsupportedFlowException("subroutine");
    }
    block.instructions.add(instruction);
    if (instruction instanceof IincInsnNode increment) {
      noteRead(block, increment.var);
      block.writtenSlots.set(increment.var);
    } else if (instruction instanceof VarInsnNode load && opcode < Opcodes.ISTORE) {
      noteRead(block, load.var);
      noteRead(block, load.var + (opcode == Opcodes.LLOAD || opcode == Opcodes.DLOAD ? 1 : 0));
    } else if (instruction instanceof VarInsnNode store) {
      boolean twoSlots = opcode == Opcodes.LSTORE || opcode == Opcodes.DSTORE;
      block.writtenSlots.set(store.var, store.var + (twoSlots ? 2 : 1));
    }
  }

  private static void noteRead(Block block, int slot) {
    if (!block.writtenSlots.get(slot)) {
      block.slotsReadFirst.set(slot);
    }
  }

  private void link() throws AnalyzerException {
    for (int index = 0; index < blocks.size(); index++) {
      Block block = blocks.get(index);
      if (continues(block.lastOpcode())) {
        block.fallThrough = blockNumber(index + 1);
        block.successors.add(block.fallThrough);
      }
      if (!block.instructions.isEmpty()) {
        for (LabelNode target : jumpTargets(block.last())) {
          addOnce(block.successors, blockNumber(indexOf(target)));
        }
      }
    }
    for (TryCatchBlockNode range : method.tryCatchBlocks) {
      Block handler = blockNumber(indexOf(range.handler));
      handler.isHandler = true;
      for (int index = indexOf(range.start); index < indexOf(range.end); index++) {
        addOnce(blocks.get(index).handlers, handler);
      }
    }
  }

  private int indexOf(LabelNode label) throws AnalyzerException {
    Integer index = blockAt.get(label);
    if (index == null) {
      throw new AnalyzerException(label, "a jump lands inside an instruction");
    }
    return index;
  }

  private Block blockNumber(int index) throws AnalyzerException {
    if (index == blocks.size()) {
      throw new AnalyzerException(null, "control runs off the end of the code");
    }
    return blocks.get(index);
  }

  private void addOnce(List<Block> edges, Block target) {
    budget.spend(1 + edges.size() / 16);
    if (!edges.contains(target)) {
      edges.add(target);
    }
  }

  private static boolean continues(int opcode) {
    return opcode != Opcodes.ATHROW && (opcode < Opcodes.GOTO || opcode > Opcodes.RETURN);
  }

  private static List<LabelNode> jumpTargets(AbstractInsnNode instruction) {
    List<LabelNode> targets = new ArrayList<>(0);
    if (instruction instanceof JumpInsnNode jump) {
      targets.add(jump.label);
    } else if (instruction instanceof TableSwitchInsnNode table) {
      targets.add(table.dflt);
      targets.addAll(table.labels);
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      targets.add(lookup.dflt);
      targets.addAll(lookup.labels);
    }
    return targets;
  }
}
