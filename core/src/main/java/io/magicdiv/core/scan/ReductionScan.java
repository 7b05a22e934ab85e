package io.magicdiv.core.scan;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;

/**
 * Finds loops that seem to hold a reduction and some other result, which might both use one value.
 */
final class ReductionScan {
  private ReductionScan() {}

  /**
   * Returns the positions of the divisions in such loops. C2 vectorises only small ones.
   *
   * @param loops for the top of each loop, its last jump back
   */
  static BitSet divisionsBeside(
      Instructions code, Map<Integer, Integer> loops, List<Integer> divisions)
      throws MalformedClassException {
    BitSet found = new BitSet(0);
    for (Map.Entry<Integer, Integer> loop : loops.entrySet()) {
      int top = loop.getKey();
      int bottom = loop.getValue();
      if (top < bottom && bottom - top <= LoopScan.MAX_BYTES && mayShareTerm(code, top, bottom)) {
        found.set(LoopScan.countBefore(divisions, top), LoopScan.countBefore(divisions, bottom));
      }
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
