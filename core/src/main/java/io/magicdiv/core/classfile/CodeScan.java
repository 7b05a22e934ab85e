package io.magicdiv.core.classfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Looks through one method's instructions for divisions, and for backward jumps over them. */
final class CodeScan {
  private static final int MAX_CODE_LENGTH = 65_535;
  private static final String TIME_UNIT = "java/util/concurrent/TimeUnit";
  private static final int ILOAD_0 = 26;
  private static final int ISTORE_0 = 59;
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

  private final ClassBytes file;
  private final BitSet constantFields;
  private final BitSet byVariables = new BitSet(0);
  private final BitSet tableIndexes = new BitSet(0);

  /** For each local that was last set to an {@code int} remainder, that division's position. */
  private final Map<Integer, @Nullable Integer> remainderInLocal = new HashMap<>();

  private int lastRemainder = -1;
  private int divisions;
  private int switches;
  private boolean promising;
  private boolean convertsUnits;
  private boolean readsUnit;
  private boolean callsDivision;
  private boolean readsReferenceElement;
  private int lastDivision = -1;

  private CodeScan(ClassBytes file, BitSet constantFields) {
    this.file = file;
    this.constantFields = constantFields;
  }

  /**
   * Scans a Code attribute; {@code constantFields} has the pool indexes of the names of the class's
   * static final fields.
   */
  static MethodScan scan(ClassBytes file, BitSet constantFields, int attribute)
      throws MalformedClassException {
    int length = file.s4(attribute + 4);
    int end = file.skip(attribute + 8, length);
    if (length > MAX_CODE_LENGTH) {
      throw new MalformedClassException("a method has " + length + " bytes of code");
    }
    CodeScan code = new CodeScan(file, constantFields);
    code.instructions(attribute + 8, end);
    long frames = 0;
    boolean unknown = false;
    int table = end + 2 + 8 * file.u2(end);
    int at = table + 2;
    for (int left = file.u2(table); left > 0; left--) {
      if (file.isText(file.u2(at), "StackMapTable")) {
        frames = file.u2(at + 6);
      } else {
        unknown |= !isKnownAttribute(file, file.u2(at));
      }
      at = file.skip(at + 6, file.s4(at + 2));
    }
    // Only analysis can tell whether a NullPointerException would quote a call as an index.
    boolean mayBeQuoted = code.callsDivision && code.readsReferenceElement;
    return new MethodScan(
        length,
        code.divisions > 0 || code.convertsUnits,
        code.promising || code.convertsUnits || mayBeQuoted,
        code.byVariables,
        code.tableIndexes,
        code.switches,
        frames * (file.u2(attribute) + file.u2(attribute + 2)),
        unknown);
  }

  private void instructions(int start, int end) throws MalformedClassException {
    byte[] bytes = file.bytes();
    int previous = start;
    int beforeThat = start;
    int at = start;
    while (at < end) {
      int opcode = bytes[at] & 0xFF;
      if (opcode >= Opcodes.IFEQ && opcode <= Opcodes.GOTO || opcode >= Opcodes.IFNULL) {
        int offset = opcode == GOTO_W ? file.s4(at + 1) : (short) file.u2(at + 1);
        promising |= lastDivision >= 0 && at + offset <= lastDivision;
      } else if (opcode >= Opcodes.IDIV && opcode <= Opcodes.LREM && (opcode & 2) == 0) {
        byVariables.set(divisions++, !isConstant(previous, beforeThat, true));
        lastDivision = pushesPowerOfTwo(file, previous) ? lastDivision : at;
        lastRemainder = opcode == Opcodes.IREM ? at : lastRemainder;
      } else if (opcode == Opcodes.INVOKESTATIC) {
        staticCall(at, previous, beforeThat);
      } else if (opcode == Opcodes.GETSTATIC) {
        readsUnit |= file.isText(file.ownerOfMember(at), TIME_UNIT);
      } else if (opcode == Opcodes.INVOKEVIRTUAL && readsUnit) {
        convertsUnits |=
            file.isText(file.ownerOfMember(at), TIME_UNIT) && mayDivide(file.nameOfMember(at));
      }
      readsReferenceElement |= opcode == Opcodes.AALOAD;
      if (lastRemainder >= 0) {
        followRemainder(previous, at);
      }
      beforeThat = previous;
      previous = at;
      int size = LENGTHS[opcode] - '0';
      switches += size == 0 && opcode != WIDE ? 1 : 0;
      at = size > 0 ? at + size : skipVariableLength(file, start, at);
    }
  }

  private void followRemainder(int previous, int at) {
    int opcode = file.bytes()[at] & 0xFF;
    Integer position =
        previous == lastRemainder
            ? Integer.valueOf(divisions - 1)
            : remainderInLocal.get(local(previous, Opcodes.ILOAD, ILOAD_0));
    int stored = local(at, Opcodes.ISTORE, ISTORE_0);
    if (stored >= 0) {
      remainderInLocal.put(stored, position);
    } else if (position != null && opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      tableIndexes.set(position);
    }
  }

  /**
   * Returns the slot of a load or a store that has the general or one of four short forms, or -1.
   */
  private int local(int at, int general, int firstShort) {
    int opcode = file.bytes()[at] & 0xFF;
    return opcode == general
        ? file.bytes()[at + 1] & 0xFF
        : opcode >= firstShort && opcode < firstShort + 4 ? opcode - firstShort : -1;
  }

  private void staticCall(int at, int previous, int beforeThat) {
    int name = file.nameOfMember(at);
    int owner = file.ownerOfMember(at);
    boolean unsigned =
        (file.isText(name, "divideUnsigned") || file.isText(name, "remainderUnsigned"))
            && (file.isText(owner, "java/lang/Integer") || file.isText(owner, "java/lang/Long"));
    if (unsigned
        || isRoundingDivision(file, name)
            && (file.isText(owner, "java/lang/Math")
                || file.isText(owner, "java/lang/StrictMath"))) {
      // The JIT does nothing for a constant that is an unsigned divisor.
      boolean constant = isConstant(previous, beforeThat, !unsigned);
      byVariables.set(divisions++, !constant);
      promising |= unsigned && constant;
      callsDivision |= !constant;
      lastRemainder =
          file.isText(name, "floorMod") && file.isText(file.descriptorOfMember(at), "(II)I")
              ? at
              : lastRemainder;
      lastDivision = at;
    }
  }

  private boolean mayDivide(int conversion) {
    return !file.isText(conversion, "toNanos") && !file.isText(conversion, "sleep");
  }

  /** A push that follows a goto is only one arm of a conditional expression. */
  private boolean isConstant(int push, int before, boolean countingFields) {
    int opcode = file.bytes()[push] & 0xFF;
    boolean constant =
        opcode >= Opcodes.ICONST_M1 && opcode <= LDC2_W
            || countingFields
                && opcode == Opcodes.GETSTATIC
                && file.ownerOfMember(push) == file.ownName()
                && constantFields.get(file.nameOfMember(push));
    return constant && (file.bytes()[before] & 0xFF) != Opcodes.GOTO;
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
