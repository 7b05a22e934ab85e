package io.magicdiv.core.ssa;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.NumberType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;

/** Instructions that run in sequence, with no jump target, frame or try boundary among them. */
public final class Block {
  final List<AbstractInsnNode> instructions = new ArrayList<>();
  final List<LabelNode> labels = new ArrayList<>();
  final List<Block> successors = new ArrayList<>();
  final List<Block> handlers = new ArrayList<>();
  final List<Block> predecessors = new ArrayList<>();
  final List<Value> values = new ArrayList<>();
  final BitSet writtenSlots = new BitSet();

  /** The locals that the block reads before it writes them. */
  final BitSet slotsReadFirst = new BitSet();

  @Nullable FrameNode frame;
  @Nullable Block fallThrough;
  @Nullable Block dominator;
  @Nullable Loop loop;
  boolean isHandler;

  /** The position in reverse postorder, or -1 if the block is unreachable. */
  int order = -1;

  /** This block and those that it dominates have the numbers from this one on. */
  int dominatorNumber;

  int dominatedCount = 1;

  Block() {}

  public AbstractInsnNode first() {
    return instructions.get(0);
  }

  public AbstractInsnNode last() {
    return instructions.get(instructions.size() - 1);
  }

  /** Returns the labels in front of the first instruction. */
  public List<LabelNode> labels() {
    return labels;
  }

  /** Returns the stack map frame in front of the first instruction, if there is one. */
  public @Nullable FrameNode frame() {
    return frame;
  }

  public List<Block> predecessors() {
    return predecessors;
  }

  /** Returns whether control can run from this block into {@code next} without a jump. */
  public boolean fallsInto(Block next) {
    return fallThrough == next;
  }

  /** Returns whether every path to {@code other} passes through this block. */
  public boolean dominates(Block other) {
    return other.dominatorNumber >= dominatorNumber
        && other.dominatorNumber < dominatorNumber + dominatedCount;
  }

  public int lastOpcode() {
    return instructions.isEmpty() ? Opcodes.NOP : last().getOpcode();
  }

  /** Returns the two-way branch that ends the block, if it compares integers. */
  public @Nullable Branch branch() {
    int opcode = lastOpcode();
    if (opcode < Opcodes.IFEQ || opcode > Opcodes.IF_ICMPLE || successors.size() != 2) {
      return null;
    }
    List<Value> operands = values.get(values.size() - 1).operands;
    Value left = operands.get(0);
    if (operands.size() == 1 && left.source().kind == Value.Kind.LONG_COMPARISON) {
      operands = left.source().operands;
    } else if (operands.size() == 1) {
      operands = List.of(left, Value.constant(this, NumberType.INT, 0));
    }
    // Comparison lists its constants in opcode order.
    Comparison jumpsIf = Comparison.values()[(opcode - Opcodes.IFEQ) % 6];
    return new Branch(operands.get(0), jumpsIf, operands.get(1));
  }

  /** Returns what holds of a branch's operands when control goes on to {@code successor}. */
  public Comparison holdsTowards(Branch branch, Block successor) {
    return fallsInto(successor) ? branch.jumpsIf().negated() : branch.jumpsIf();
  }

  /** A conditional jump, taken if {@code left jumpsIf right}. */
  public record Branch(Value left, Comparison jumpsIf, Value right) {}

  public List<AbstractInsnNode> instructions() {
    return instructions;
  }

  public List<Block> successors() {
    return successors;
  }

  public List<Value> values() {
    return values;
  }

  public @Nullable Block dominator() {
    return dominator;
  }

  public @Nullable Loop loop() {
    return loop;
  }

  public int order() {
    return order;
  }
}
