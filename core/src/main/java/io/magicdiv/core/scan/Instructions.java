package io.magicdiv.core.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Steps through the raw instructions of one method. Positions are offsets in the class file. */
public final class Instructions {
  static final int LDC_W = 19;
  static final int LDC2_W = 20;
  static final int WIDE = 196;
  static final int GOTO_W = 200;

  private static final int ILOAD_0 = 26;
  private static final int ISTORE_0 = 59;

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

  final ClassBytes file;
  final int start;
  final int end;

  private final byte[] bytes;

  Instructions(ClassBytes file, int start, int end) {
    this.file = file;
    this.bytes = file.bytes();
    this.start = start;
    this.end = end;
  }

  int opcode(int at) {
    return bytes[at] & 0xFF;
  }

  public int next(int at) throws MalformedClassException {
    int opcode = bytes[at] & 0xFF;
    int size = LENGTHS[opcode] - '0';
    if (size > 0) {
      return at + size;
    }
    if (opcode == WIDE) {
      return at + (opcode(at + 1) == Opcodes.IINC ? 6 : 4);
    }
    int aligned = start + (at - start + 4 & ~3);
    return opcode == Opcodes.TABLESWITCH
        ? file.skip(aligned + 12, 4 * ((long) file.s4(aligned + 8) - file.s4(aligned + 4) + 1))
        : file.skip(aligned + 8, 8L * file.s4(aligned + 4));
  }

  /**
   * Returns false only if the code cannot divide. This is all that most methods get, so it is one
   * tight loop.
   */
  boolean mayDivide() throws MalformedClassException {
    boolean mayCall = file.namesDivision();
    for (int at = start; at < end; ) {
      int opcode = bytes[at] & 0xFF;
      if ((opcode & 0xFE) == Opcodes.IDIV
          || (opcode & 0xFE) == Opcodes.IREM
          || mayCall
              && (opcode == Opcodes.INVOKESTATIC || opcode == Opcodes.GETSTATIC)
              && file.namesDivision(at)) {
        return true;
      }
      at = LENGTHS[opcode] > '0' ? at + LENGTHS[opcode] - '0' : next(at);
    }
    return false;
  }

  int target(int jump) {
    return jump + (opcode(jump) == GOTO_W ? file.s4(jump + 1) : (short) file.u2(jump + 1));
  }

  /** Returns the opcode, with the short form of a load or a store replaced by the general one. */
  public int generalOpcode(int at) {
    int opcode = opcode(at);
    if (opcode >= ILOAD_0 && opcode < Opcodes.IALOAD) {
      return Opcodes.ILOAD + (opcode - ILOAD_0) / 4;
    }
    return opcode >= ISTORE_0 && opcode < Opcodes.IASTORE
        ? Opcodes.ISTORE + (opcode - ISTORE_0) / 4
        : opcode;
  }

  /** Returns the local of a load, a store or an increment. */
  public int slot(int at) {
    int opcode = opcode(at);
    return opcode == generalOpcode(at)
        ? opcode(at + 1)
        : (opcode - (opcode < Opcodes.IALOAD ? ILOAD_0 : ISTORE_0)) % 4;
  }

  /** Returns the {@code int} or {@code long} that the instruction pushes, or null. */
  @Nullable Long constant(int at) {
    int opcode = opcode(at);
    if (opcode >= Opcodes.LDC && opcode <= LDC2_W) {
      int entry = file.entry(opcode == Opcodes.LDC ? opcode(at + 1) : file.u2(at + 1));
      return switch (bytes[entry - 1]) {
        case 3 -> Long.valueOf(file.s4(entry));
        case 5 -> Long.valueOf((long) file.s4(entry) << 32 | file.s4(entry + 4) & 0xFFFF_FFFFL);
        default -> null;
      };
    } else if (opcode == Opcodes.BIPUSH || opcode == Opcodes.SIPUSH) {
      return (long) (opcode == Opcodes.BIPUSH ? bytes[at + 1] : (short) file.u2(at + 1));
    }
    return opcode < Opcodes.ICONST_M1 || opcode > Opcodes.LCONST_1
        ? null
        : Long.valueOf(opcode - (opcode < Opcodes.LCONST_0 ? Opcodes.ICONST_0 : Opcodes.LCONST_0));
  }
}
