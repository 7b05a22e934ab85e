package io.magicdiv.core.lower;

import io.magicdiv.core.ssa.Block;
import io.magicdiv.core.ssa.Loop;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Inserts code that runs once each time a loop is entered. */
final class LoopEntry {
  private LoopEntry() {}

  /**
   * Puts {@code preheader} after the header's labels, so that it shares the header's line and
   * handlers. C2 compiles no method in which a lock is held by code that no handler covers.
   *
   * @param outside the types on entry
   * @param inside the types at the header afterwards
   */
  static void insert(
      MethodNode method, Loop loop, Assembler preheader, FrameState outside, FrameState inside) {
    Block header = loop.header();
    boolean latchFallsIn = false;
    for (Block predecessor : header.predecessors()) {
      latchFallsIn |= loop.contains(predecessor) && predecessor.fallsInto(header);
    }
    LabelNode start = new LabelNode();
    LabelNode repeat = new LabelNode();
    InsnList code = new InsnList();
    if (latchFallsIn) {
      // The test is at the bottom, and every entry is a jump.
      code.add(inside.toNode());
      code.add(new JumpInsnNode(Opcodes.GOTO, repeat));
      code.add(start);
    }
    code.add(outside.toNode());
    code.add(preheader.code);
    code.add(repeat);
    code.add(inside.toNode());
    for (Block predecessor : header.predecessors()) {
      if (loop.contains(predecessor)) {
        retarget(predecessor.last(), header.labels(), repeat);
      } else if (latchFallsIn) {
        retarget(predecessor.last(), header.labels(), start);
      }
    }
    AbstractInsnNode first = header.first();
    // An allocation keeps the label that Frames gave it.
    method.instructions.insertBefore(
        first.getOpcode() == Opcodes.NEW ? first.getPrevious() : first, code);
  }

  private static void retarget(AbstractInsnNode instruction, List<LabelNode> from, LabelNode to) {
    if (instruction instanceof JumpInsnNode jump && from.contains(jump.label)) {
      jump.label = to;
    } else if (instruction instanceof TableSwitchInsnNode table) {
      table.dflt = from.contains(table.dflt) ? to : table.dflt;
      replace(table.labels, from, to);
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      lookup.dflt = from.contains(lookup.dflt) ? to : lookup.dflt;
      replace(lookup.labels, from, to);
    }
  }

  private static void replace(List<LabelNode> labels, List<LabelNode> from, LabelNode to) {
    for (LabelNode old : from) {
      Collections.replaceAll(labels, old, to);
    }
  }
}
