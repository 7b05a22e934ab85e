package io.magicdiv.core.c2;

import io.magicdiv.core.scan.Instructions;
import io.magicdiv.core.scan.LoopSpan;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.scan.MethodScan;
import io.magicdiv.core.ssa.Site;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Finds loops that seem to hold a reduction and some other result, which might both use one value.
 */
public final class SharedTerms {
  /** C2 vectorises no larger loop. */
  private static final int MAX_BYTES = 400;

  private SharedTerms() {}

  /** Returns the positions of the method's divisions that are in such loops. */
  public static BitSet divisionsBeside(MethodScan method) throws MalformedClassException {
    BitSet found = new BitSet(0);
    for (LoopSpan loop : method.spans()) {
      if (loop.bottom() - loop.top() <= MAX_BYTES
          && mayShareTerm(loop.code(), loop.top(), loop.bottom())) {
        found.set(loop.firstDivision(), loop.endDivision());
      }
    }
    return found;
  }

  /** The same, as instructions, given the method's sites. */
  public static Set<AbstractInsnNode> divisionsBeside(MethodScan method, List<Site> sites)
      throws MalformedClassException {
    BitSet positions = divisionsBeside(method);
    Set<AbstractInsnNode> found = new HashSet<>();
    for (int at = positions.nextSetBit(0); at >= 0; at = positions.nextSetBit(at + 1)) {
      found.add(sites.get(at).instruction());
    }
    return found;
  }

  /** A field may become a reduction's variable. */
  private static boolean mayShareTerm(Instructions code, int top, int bottom)
      throws MalformedClassException {
    BitSet readFirst = new BitSet();
    BitSet written = new BitSet();
    int fields = 0;
    int elements = 0;
    for (int at = top; at < bottom; at = code.next(at)) {
      int opcode = code.generalOpcode(at);
      if (opcode >= Opcodes.ILOAD && opcode <= Opcodes.DLOAD && !written.get(code.slot(at))) {
        readFirst.set(code.slot(at));
      } else if (opcode >= Opcodes.ISTORE && opcode <= Opcodes.DSTORE) {
        written.set(code.slot(at));
      }
      fields += opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC ? 1 : 0;
      elements += opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE ? 1 : 0;
    }
    written.and(readFirst);
    int reductions = written.cardinality() + fields;
    return reductions > 0 && reductions + elements > 1;
  }
}
