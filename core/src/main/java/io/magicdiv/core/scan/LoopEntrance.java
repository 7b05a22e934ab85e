package io.magicdiv.core.scan;

import static java.util.Objects.requireNonNull;

import org.objectweb.asm.Opcodes;

/** Tells whether a hook may stand in front of an outlined loop. */
final class LoopEntrance {
  private LoopEntrance() {}

  /** Returns why it may not, in words; or else the empty string. */
  static String obstacle(Instructions code, LoopOutline outline, boolean isStatic, int quotedSlots)
      throws MalformedClassException {
    for (int position : outline.carried()) {
      if (requireNonNull(outline.arguments().get(position)).slot() < quotedSlots) {
        return "a NullPointerException could quote a parameter that it changes";
      }
    }
    if (!sharesHandlers(code, outline.entryOffset())) {
      return "the jump into it has other exception handlers than it has";
    }
    return isStatic || keepsThis(code) ? "" : "its method overwrites this";
  }

  /**
   * The hook gets the handlers of the instruction that it precedes, which may jump to the loop's
   * test.
   */
  private static boolean sharesHandlers(Instructions code, int entry) {
    int at = code.start + entry;
    int header = code.opcode(at) == Opcodes.GOTO ? code.target(at) - code.start : entry;
    boolean same = true;
    for (int range = code.end + 2; range < code.end + 2 + 8 * code.file.u2(code.end); range += 8) {
      int from = code.file.u2(range);
      int to = code.file.u2(range + 2);
      same &= (from <= entry && entry < to) == (from <= header && header < to);
    }
    return same;
  }

  /**
   * Returns whether the first local is {@code this} throughout, so that its fields can be read
   * without fail.
   */
  private static boolean keepsThis(Instructions code) throws MalformedClassException {
    boolean kept = true;
    for (int at = code.start; at < code.end; at = code.next(at)) {
      int opcode = code.generalOpcode(at);
      kept &= opcode != Instructions.WIDE || code.file.u2(at + 2) != 0;
      kept &= opcode < Opcodes.ISTORE || opcode > Opcodes.ASTORE || code.slot(at) != 0;
    }
    return kept;
  }
}
