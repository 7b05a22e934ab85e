package io.magicdiv.core.classfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.objectweb.asm.Opcodes;

/** Looks through one method's instructions for divisions, and for backward jumps over them. */
final class CodeScan {
  private static final int MAX_CODE_LENGTH = 65_535;
  private static final int WIDE = 196;
  private static final int GOTO_W = 200;
  private static final int LDC_W = 19;
  private static final int LDC2_W = 20;

  /** Each opcode's length as a digit, sixteen to a group. 0 stands for a variable length. */
  private static final byte[] LENGTHS =
      ("1111111111111111"
              + "2323322222111111"
              + "1111111111111111"
              + "1111112222211111"
              + "1111111111111111"
              + "1111111111111111"
              + "1111111111111111"
              + "1111111111111111"
              + "1111311111111111"
              + "1111111113333333"
              + "3333333332001111"
              + "1133333335532311"
              + "3311043355")
          .getBytes(UTF_8);

  private CodeScan() {}

  static MethodScan scan(ClassBytes file, int attribute) throws MalformedClassException {
    byte[] bytes = file.bytes();
    int length = file.s4(attribute + 4);
    int start = attribute + 8;
    int end = file.skip(start, length);
    if (length > MAX_CODE_LENGTH) {
      throw new MalformedClassException("a method has " + length + " bytes of code");
    }
    boolean divides = false;
    boolean promising = false;
    int lastDivision = -1;
    int previous = start;
    int at = start;
    while (at < end) {
      int opcode = bytes[at] & 0xFF;
      if (opcode >= Opcodes.IFEQ && opcode <= Opcodes.GOTO || opcode >= Opcodes.IFNULL) {
        int offset = opcode == GOTO_W ? file.s4(at + 1) : (short) file.u2(at + 1);
        promising |= lastDivision >= 0 && at + offset <= lastDivision;
      } else if (opcode >= Opcodes.IDIV && opcode <= Opcodes.LREM && (opcode & 2) == 0) {
        divides = true;
        lastDivision = pushesPowerOfTwo(file, previous) ? lastDivision : at;
      } else if (opcode == Opcodes.INVOKESTATIC) {
        int name = file.u2(file.entry(file.u2(file.entry(file.u2(at + 1)) + 2)));
        boolean unsigned =
            file.isText(name, "divideUnsigned") || file.isText(name, "remainderUnsigned");
        if (unsigned || isRoundingDivision(file, name)) {
          divides = true;
          promising |= unsigned;
          lastDivision = at;
        }
      }
      previous = at;
      int size = LENGTHS[opcode] - '0';
      at = size > 0 ? at + size : skipVariableLength(file, start, at);
    }
    long frames = 0;
    boolean unknown = false;
    int table = end + 2 + 8 * file.u2(end);
    at = table + 2;
    for (int left = file.u2(table); left > 0; left--) {
      if (file.isText(file.u2(at), "StackMapTable")) {
        frames = file.u2(at + 6);
      } else {
        unknown |= !isKnownAttribute(file, file.u2(at));
      }
      at = file.skip(at + 6, file.s4(at + 2));
    }
    int slots = file.u2(attribute) + file.u2(attribute + 2);
    return new MethodScan(length, divides, promising, frames * slots, unknown);
  }

  private static boolean isKnownAttribute(ClassBytes file, int name) {
    return file.isText(name, "LineNumberTable")
        || file.isText(name, "LocalVariableTable")
        || file.isText(name, "LocalVariableTypeTable")
        || file.isText(name, "RuntimeVisibleTypeAnnotations")
        || file.isText(name, "RuntimeInvisibleTypeAnnotations");
  }

  private static boolean isRoundingDivision(ClassBytes file, int name) {
    return file.isText(name, "floorDiv")
        || file.isText(name, "floorMod")
        || file.isText(name, "ceilDiv")
        || file.isText(name, "ceilMod");
  }

  /** The JIT already turns these divisions into shifts. */
  private static boolean pushesPowerOfTwo(ClassBytes file, int at) {
    int opcode = file.bytes()[at];
    long value =
        switch (opcode) {
          case Opcodes.ICONST_1, Opcodes.ICONST_2, Opcodes.ICONST_4 -> opcode - Opcodes.ICONST_0;
          case Opcodes.BIPUSH -> file.bytes()[at + 1];
          case Opcodes.SIPUSH -> file.u2(at + 1);
          case Opcodes.LDC -> file.s4(file.entry(file.bytes()[at + 1] & 0xFF));
          case LDC_W -> file.s4(file.entry(file.u2(at + 1)));
          case LDC2_W -> {
            int entry = file.entry(file.u2(at + 1));
            yield (long) file.s4(entry) << 32 | file.s4(entry + 4) & 0xFFFF_FFFFL;
          }
          default -> 0;
        };
    return Long.bitCount(value) == 1;
  }

  private static int skipVariableLength(ClassBytes file, int start, int at)
      throws MalformedClassException {
    int opcode = file.bytes()[at] & 0xFF;
    if (opcode == WIDE) {
      return at + ((file.bytes()[at + 1] & 0xFF) == Opcodes.IINC ? 6 : 4);
    }
    int aligned = start + (at - start + 4 & ~3);
    return opcode == Opcodes.TABLESWITCH
        ? file.skip(aligned + 12, 4 * ((long) file.s4(aligned + 8) - file.s4(aligned + 4) + 1))
        : file.skip(aligned + 8, 8L * file.s4(aligned + 4));
  }
}
