package io.magicdiv.core.lower;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.scan.MalformedClassException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Derives frames from those that a method has. Computing them afresh would load classes. */
final class Frames {

  private final MethodNode method;
  private final boolean needed;
  private final Map<AbstractInsnNode, FrameState> states = new HashMap<>();

  /** Notes the state in front of each wanted instruction. Call it before any edit. */
  Frames(ClassNode owner, MethodNode method, Set<AbstractInsnNode> wanted)
      throws MalformedClassException {
    this.method = method;
    this.needed = usesFrames(owner.version & 0xFFFF, method);
    Map<Label, LabelNode> allocations = labelAllocations();
    if (needed) {
      simulate(owner.name, allocations, wanted);
    }
  }

  FrameState before(AbstractInsnNode instruction) {
    return needed ? requireNonNull(states.get(instruction)) : FrameState.IGNORED;
  }

  /** Drops each frame that another follows at the same offset, or all if the class needs none. */
  void tidy() {
    dropShadowed(method, needed);
  }

  static void dropShadowed(MethodNode method, boolean needed) {
    FrameNode pending = null;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction instanceof FrameNode frame) {
        if (!needed || pending != null) {
          method.instructions.remove(needed ? pending : frame);
        }
        pending = frame;
      } else if (instruction.getOpcode() >= 0) {
        pending = null;
      }
    }
  }

  /** Version 50 may leave frames out, and is then checked as older versions are. */
  private static boolean usesFrames(int version, MethodNode method) {
    if (version != Opcodes.V1_6) {
      return version > Opcodes.V1_6;
    }
    boolean branches = !method.tryCatchBlocks.isEmpty();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FrameNode) {
        return true;
      }
      branches |=
          instruction instanceof JumpInsnNode
              || instruction instanceof TableSwitchInsnNode
              || instruction instanceof LookupSwitchInsnNode;
    }
    return !branches;
  }

  /**
   * A frame names an unconstructed object by the label of its {@code new}. Giving each one a label
   * of its own lets code be inserted between the old labels and the instruction.
   */
  private Map<Label, LabelNode> labelAllocations() {
    Map<Label, LabelNode> fresh = new HashMap<>();
    Map<Object, Object> replacements = new HashMap<>();
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      if (instruction.getOpcode() == Opcodes.NEW) {
        LabelNode label = new LabelNode();
        for (AbstractInsnNode old = instruction.getPrevious();
            old != null && old.getOpcode() < 0;
            old = old.getPrevious()) {
          replacements.put(old, label);
        }
        method.instructions.insertBefore(instruction, label);
        fresh.put(label.getLabel(), label);
      }
    }
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FrameNode frame) {
        frame.local = replaced(frame.local, replacements);
        frame.stack = replaced(frame.stack, replacements);
      }
    }
    return fresh;
  }

  private void simulate(
      String owner, Map<Label, LabelNode> allocations, Set<AbstractInsnNode> wanted)
      throws MalformedClassException {
    AnalyzerAdapter types =
        new AnalyzerAdapter(owner, method.access, method.name, method.desc, null);
    for (AbstractInsnNode instruction : method.instructions) {
      if (wanted.contains(instruction)) {
        if (types.locals == null) {
          throw new MalformedClassException("a stack map frame is missing in " + method.name);
        }
        states.put(
            instruction,
            new FrameState(
                replaced(types.locals, allocations), replaced(types.stack, allocations)));
      }
      if (!(instruction instanceof LabelNode label) || allocations.containsKey(label.getLabel())) {
        instruction.accept(types);
      }
    }
  }

  private static List<Object> replaced(List<Object> types, Map<?, ?> replacements) {
    List<Object> result = new ArrayList<>();
    for (Object type : types) {
      Object replacement = replacements.get(type);
      result.add(replacement == null ? type : replacement);
    }
    return result;
  }
}
