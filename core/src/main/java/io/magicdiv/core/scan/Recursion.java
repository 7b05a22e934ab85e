package io.magicdiv.core.scan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;

/** Finds the methods that their own class's calls lead back to. */
public final class Recursion {
  private static final int MAX_STEPS = 500;

  private final List<List<Integer>> callees = new ArrayList<>();

  /** Reads the calls of a class that has been scanned. */
  public Recursion(byte[] bytes, ClassScan scan) throws MalformedClassException {
    ClassBytes file = new ClassBytes(bytes);
    Map<Integer, Integer> positions = new HashMap<>();
    for (int position = 0; position < scan.methods().size(); position++) {
      MethodScan method = scan.methods().get(position);
      if (method.codeLength() > 0) {
        positions.put(file.s4(method.entry() + 2), position);
      }
    }
    for (MethodScan method : scan.methods()) {
      List<Integer> called = new ArrayList<>(0);
      Instructions code =
          new Instructions(file, method.codeStart(), method.codeStart() + method.codeLength());
      for (int at = code.start; at < code.end; at = code.next(at)) {
        if (code.opcode(at) >= Opcodes.INVOKEVIRTUAL
            && code.opcode(at) <= Opcodes.INVOKEINTERFACE
            && file.ownerOfMember(at) == file.ownName()) {
          Integer callee = positions.get(file.nameOfMember(at) << 16 | file.descriptorOfMember(at));
          called.addAll(callee == null ? List.of() : List.of(callee));
        }
      }
      callees.add(called);
    }
  }

  /**
   * Returns whether the method at a position is one of them. A search that grows long is given up.
   */
  public boolean includes(int method) {
    BitSet reached = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>(List.of(method));
    for (int steps = 0; !pending.isEmpty() && !reached.get(method) && steps < MAX_STEPS; ) {
      for (int callee : callees.get(pending.pop())) {
        steps++;
        if (!reached.get(callee)) {
          reached.set(callee);
          pending.add(callee);
        }
      }
    }
    return reached.get(method);
  }
}
