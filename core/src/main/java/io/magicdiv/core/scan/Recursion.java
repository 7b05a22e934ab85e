package io.magicdiv.core.scan;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;

/** Finds the methods that their own class's calls lead back to. */
public final class Recursion {
  private static final int MAX_BYTES_SEARCHED = 4_000;

  private final ClassBytes file;
  private final ClassScan scan;
  private final Map<Integer, Integer> positions = new HashMap<>();

  private Recursion(byte[] bytes, ClassScan scan) throws MalformedClassException {
    this.file = new ClassBytes(bytes);
    this.scan = scan;
    for (int position = 0; position < scan.methods().size(); position++) {
      MethodScan method = scan.methods().get(position);
      if (method.codeLength() > 0) {
        positions.put(file.s4(method.entry() + 2), position);
      }
    }
  }

  /**
   * Returns the positions of such methods among the candidates. A search that grows long is given
   * up.
   */
  public static BitSet among(BitSet candidates, byte[] bytes, ClassScan scan)
      throws MalformedClassException {
    BitSet recursive = new BitSet();
    try {
      Recursion recursion = new Recursion(bytes, scan);
      for (int position = candidates.nextSetBit(0);
          position >= 0;
          position = candidates.nextSetBit(position + 1)) {
        recursive.set(position, recursion.search(position));
      }
    } catch (IndexOutOfBoundsException e) {
      throw new MalformedClassException("an instruction is cut short, or a call names no method");
    }
    return recursive;
  }

  private boolean search(int start) throws MalformedClassException {
    BitSet reached = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>(List.of(start));
    for (int searched = 0;
        !pending.isEmpty() && !reached.get(start) && searched < MAX_BYTES_SEARCHED; ) {
      MethodScan method = scan.methods().get(pending.pop());
      Instructions code =
          new Instructions(file, method.codeStart(), method.codeStart() + method.codeLength());
      for (int at = code.start; at < code.end; at = code.next(at)) {
        Integer callee =
            code.opcode(at) >= Opcodes.INVOKEVIRTUAL
                    && code.opcode(at) <= Opcodes.INVOKEINTERFACE
                    && file.ownerOfMember(at) == file.ownName()
                ? positions.get(file.nameOfMember(at) << 16 | file.descriptorOfMember(at))
                : null;
        if (callee != null && !reached.get(callee)) {
          reached.set(callee);
          pending.add(callee);
        }
      }
      searched += method.codeLength();
    }
    return reached.get(start);
  }
}
