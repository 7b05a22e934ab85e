package io.magicdiv.core.ssa;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * One division in a method.
 *
 * @param index its position among the method's divisions
 * @param line its source line, or 0 if the class has no line numbers
 */
public record Site(int index, AbstractInsnNode instruction, DivisionKind operation, int line) {
  /** Returns the method's divisions in code order. */
  public static List<Site> in(MethodNode method) {
    List<Site> sites = new ArrayList<>();
    int line = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode number) {
        line = number.line;
      }
      DivisionKind operation = DivisionKind.of(instruction);
      if (operation != null) {
        sites.add(new Site(sites.size(), instruction, operation, line));
      }
    }
    return sites;
  }
}
