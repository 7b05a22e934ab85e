package io.magicdiv.core.ssa;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Fills each block with its values, in one pass. A loop's header gets a merge for each local that
 * the loop writes, so nothing has to be visited twice.
 */
final class ValueFlow {
  /** Leaves room, below the 65,535 that a class file allows, for any locals that are added. */
  private static final int MAX_FRAME_SLOTS = 1 << 15;

  private final MethodNode method;
  private final ValueInterpreter interpreter;

  private final Map<Block, Frame<Value>> atEnd = new HashMap<>();

  private final Map<Block, Integer> stackHeights = new HashMap<>();

  /** Only of the blocks that have handlers. */
  private final Map<Block, Frame<Value>> atStart = new HashMap<>();

  private ValueFlow(MethodNode method, ValueInterpreter interpreter) {
    this.method = method;
    this.interpreter = interpreter;
  }

  static void fill(MethodNode method, Barriers barriers, ControlFlow flow, Budget budget)
      throws AnalyzerException {
    budget.spend(method.maxLocals + method.maxStack > MAX_FRAME_SLOTS ? Integer.MAX_VALUE : 0);
    for (Block block : flow.blocks) {
      budget.spend(
          4 * block.instructions.size()
              + (method.maxLocals + method.maxStack) * (1 + block.predecessors.size()) / 4);
    }
    ValueFlow values = new ValueFlow(method, new ValueInterpreter(barriers, flow.blocks.get(0)));

    for (Block block : flow.blocks) {
      values.interpret(block);
    }
    for (Block block : flow.blocks) {
      values.completeMerges(block);
    }
  }

  private void interpret(Block block) throws AnalyzerException {
    interpreter.enter(block);
    Frame<Value> frame = block.order == 0 ? parameters() : merged(block);
    if (!block.handlers.isEmpty()) {
      atStart.put(block, new Frame<>(frame));
    }

    for (AbstractInsnNode instruction : block.instructions) {
      frame.execute(instruction, interpreter);
    }
    atEnd.put(block, frame);
    for (Block successor : block.successors) {
      arrive(successor, frame.getStackSize());
    }
    for (Block handler : block.handlers) {
      arrive(handler, 1);
    }
  }

  private void arrive(Block block, int stackHeight) throws AnalyzerException {
    Integer earlier = stackHeights.putIfAbsent(block, stackHeight);
    if (earlier != null && earlier != stackHeight) {
      throw new AnalyzerException(null, "two paths meet with stacks of different heights");
    }
  }

  private Frame<Value> parameters() throws AnalyzerException {
    Frame<Value> frame = new Frame<>(method.maxLocals, method.maxStack);
    Value unknown = interpreter.unknown();
    for (int slot = 0; slot < method.maxLocals; slot++) {
      frame.setLocal(slot, unknown);
    }
    int slot = 0;
    if ((method.access & Opcodes.ACC_STATIC) == 0) {
      frame.setLocal(slot++, interpreter.parameter(Type.getObjectType("java/lang/Object"), 0));
    }
    for (Type type : Type.getArgumentTypes(method.desc)) {
      if (type.getSort() == Type.VOID) {
        throw new AnalyzerException(null, "a parameter is void");
      }
      frame.setLocal(slot, interpreter.parameter(type, slot));
      slot += type.getSize();
    }
    return frame;
  }

  private Frame<Value> merged(Block block) {
    Loop loop = block.loop != null && block.loop.header == block ? block.loop : null;
    BitSet changing = loop == null ? new BitSet() : (BitSet) loop.writtenSlots.clone();
    List<Frame<Value>> incoming = new ArrayList<>();
    for (Block predecessor : block.predecessors) {
      if (predecessor.order < block.order) {
        incoming.add((predecessor.handlers.contains(block) ? atStart : atEnd).get(predecessor));
        // An exception may come before any of the predecessor's stores.
        if (block.isHandler) {
          changing.or(predecessor.writtenSlots);
        }
      }
    }
    Frame<Value> frame = new Frame<>(incoming.get(0));
    if (block.isHandler) {
      frame.clearStack();
    }
    for (int slot = 0; slot < method.maxLocals + frame.getStackSize(); slot++) {
      boolean onStack = slot >= method.maxLocals;
      Value value = merge(block, slot, incoming, changing.get(slot) || onStack && loop != null);
      if (onStack) {
        frame.setStack(slot - method.maxLocals, value);
      } else {
        frame.setLocal(slot, value);
      }
    }
    if (block.isHandler) {
      frame.push(interpreter.newValue(Type.getObjectType("java/lang/Throwable")));
    }
    if (loop != null) {
      loop.startsWithEmptyStack = frame.getStackSize() == 0;
    }
    return frame;
  }

  private Value merge(Block block, int slot, List<Frame<Value>> incoming, boolean changing) {
    Value first = at(incoming.get(0), slot);
    boolean same = !changing;
    boolean typed = first.basic.getType() != null;
    for (Frame<Value> frame : incoming) {
      same &= at(frame, slot) == first;
      typed &= at(frame, slot).basic.equals(first.basic);
    }
    if (same) {
      return first;
    }
    if (!typed) {
      return interpreter.unknown();
    }
    if (block.isHandler) {
      return interpreter.unknown(first.basic);
    }
    Value merge = new Value(Value.Kind.MERGE, first.basic, block, new ArrayList<>());
    merge.slot = slot;
    block.values.add(merge);
    return merge;
  }

  /** Gives each merge one operand for each predecessor, in their order. */
  private void completeMerges(Block block) {
    for (Value merge : block.values) {
      if (merge.kind == Value.Kind.MERGE) {
        for (Block predecessor : block.predecessors) {
          Value operand = at(requireNonNull(atEnd.get(predecessor)), merge.slot);
          if (!operand.basic.equals(merge.basic)) {
            operand = new Value(Value.Kind.UNKNOWN, merge.basic, predecessor, List.of());
          }
          merge.operands.add(operand);
          operand.source().users.add(merge);
        }
      }
    }
  }

  /** Returns a local, or for a slot past the locals an entry of the stack. */
  private Value at(Frame<Value> frame, int slot) {
    return slot < method.maxLocals ? frame.getLocal(slot) : frame.getStack(slot - method.maxLocals);
  }
}
