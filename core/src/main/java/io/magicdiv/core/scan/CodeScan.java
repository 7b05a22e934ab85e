package io.magicdiv.core.scan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Looks through one method's instructions for divisions, and for backward jumps over them. */
final class CodeScan {
  private static final int MAX_CODE_LENGTH = 65_535;
  private static final int MAX_LOOPS = 32;

  /** What it takes to read a field of {@code this}, and to widen it. */
  private static final int BYTES_FOR_DIVISOR = 5;

  private static final String TIME_UNIT = "java/util/concurrent/TimeUnit";
  private static final List<String> UNITS =
      List.of("NAN", "MIC", "MIL", "SEC", "MIN", "HOU", "DAY");
  private static final int STATIC_FINAL = Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;

  private final ClassBytes file;
  private final Instructions code;
  private final List<Integer> divisions = new ArrayList<>(0);
  private final BitSet byVariables = new BitSet(0);
  private final BitSet tableIndexes = new BitSet(0);
  private final BitSet modularProducts = new BitSet(0);
  private final BitSet mayBeQuoted = new BitSet(0);

  /** For each local that was last set to an {@code int} remainder, that division's position. */
  private final Map<Integer, @Nullable Integer> remainderInLocal = new HashMap<>();

  /** For the top of each loop around a division, its last jump back. */
  private final Map<Integer, Integer> loops = new HashMap<>();

  private int lastProduct = -1;
  private int lastRemainder = -1;
  private int lastDivision = -1;
  private int switches;
  private boolean unsignedByConstant;
  private int lastConversion = -1;
  private boolean convertsInLoop;
  private int otherCalls;
  private int unitReads;
  private int finestUnit = UNITS.size();
  private boolean readsReferenceElement;

  private CodeScan(Instructions code) {
    this.file = code.file;
    this.code = code;
  }

  /** Returns the instructions of a Code attribute. */
  static Instructions instructions(ClassBytes file, int attribute) throws MalformedClassException {
    int length = file.s4(attribute + 4);
    int end = file.skip(attribute + 8, length);
    if (length > MAX_CODE_LENGTH) {
      throw new MalformedClassException("a method has " + length + " bytes of code");
    }
    return new Instructions(file, attribute + 8, end);
  }

  /** Scans the Code attribute of the method whose entry starts at {@code method}. */
  static MethodScan scan(ClassBytes file, int method, int attribute)
      throws MalformedClassException {
    Instructions code = instructions(file, attribute);
    int end = code.end;
    int length = end - code.start;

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
    if (!code.mayDivide()) {
      return MethodScan.withoutDivisions(method, attribute + 8, length, unknown);
    }
    CodeScan scan = new CodeScan(code);
    scan.walk();
    List<LoopOutline> outlines = new ArrayList<>();
    List<LoopSpan> spans = scan.spans(method, outlines);
    return new MethodScan(
        method,
        attribute + 8,
        length,
        scan.divisions.size(),
        !scan.loops.isEmpty() || scan.unsignedByConstant,
        scan.lastConversion >= 0,
        scan.convertsInLoop || scan.lastConversion >= 0 && scan.isHelper(),
        scan.byVariables,
        scan.tableIndexes,
        scan.modularProducts,
        scan.readsReferenceElement ? scan.mayBeQuoted : new BitSet(0),
        spans,
        outlines,
        scan.quotedSlots(method),
        scan.switches,
        frames * (file.u2(attribute) + file.u2(attribute + 2)),
        unknown);
  }

  private void walk() throws MalformedClassException {
    int previous = code.start;
    int beforeThat = code.start;
    for (int at = code.start; at < code.end; at = code.next(at)) {
      int opcode = code.opcode(at);
      if (opcode >= Opcodes.IDIV) {
        notable(opcode, at, previous, beforeThat);
      }
      readsReferenceElement |= opcode == Opcodes.AALOAD;
      lastProduct =
          opcode == Opcodes.LMUL
              ? at
              : opcode == Opcodes.LADD || opcode == Opcodes.LSUB ? -1 : lastProduct;
      if (lastRemainder >= 0) {
        followRemainder(previous, at);
      }
      beforeThat = previous;
      previous = at;
    }
  }

  private void notable(int opcode, int at, int previous, int beforeThat)
      throws MalformedClassException {
    switch (opcode) {
      case Opcodes.IDIV, Opcodes.LDIV, Opcodes.IREM, Opcodes.LREM -> {
        byVariables.set(divisions.size(), !isConstant(previous, beforeThat));
        modularProducts.set(
            divisions.size(),
            opcode == Opcodes.LREM
                && lastProduct >= 0
                && at - lastProduct <= BYTES_FOR_DIVISOR + 1);
        mayBeQuoted.set(divisions.size(), (opcode & 1) == 0 && !isConsumedBy(code.next(at)));
        divisions.add(at);
        // The JIT already turns a division by a power of two into shifts.
        Long literal = code.constant(previous);
        lastDivision = literal != null && Long.bitCount(literal) == 1 ? lastDivision : at;
        lastRemainder = opcode == Opcodes.IREM ? at : lastRemainder;
      }
      case Opcodes.INVOKESTATIC -> staticCall(at, previous, beforeThat);
      case Opcodes.GETSTATIC -> {
        if (file.isText(file.ownerOfMember(at), TIME_UNIT)) {
          unitReads++;
          finestUnit = Math.min(finestUnit, rank(file.text(file.nameOfMember(at))));
        }
      }
      case Opcodes.INVOKEVIRTUAL, Opcodes.INVOKEINTERFACE, Opcodes.INVOKESPECIAL -> {
        boolean converts =
            finestUnit < UNITS.size()
                && file.isText(file.ownerOfMember(at), TIME_UNIT)
                && mayDivide(file.text(file.nameOfMember(at)));
        otherCalls += converts && lastConversion < 0 ? 0 : 1;
        lastConversion = converts ? at : lastConversion;
      }
      case Opcodes.TABLESWITCH, Opcodes.LOOKUPSWITCH -> switches++;

      default -> {
        boolean jumps =
            opcode >= Opcodes.IFEQ && opcode <= Opcodes.GOTO || opcode >= Opcodes.IFNULL;
        if (jumps && code.target(at) <= lastDivision) {
          loops.put(code.target(at), at);
        }
        convertsInLoop |=
            jumps
                && code.target(at) <= lastConversion
                && at - code.target(at) <= LoopScan.MAX_BYTES / 4;
      }
    }
  }

  private void staticCall(int at, int previous, int beforeThat) throws MalformedClassException {
    int name = file.nameOfMember(at);
    int owner = file.ownerOfMember(at);
    boolean unsigned =
        (file.isText(name, "divideUnsigned") || file.isText(name, "remainderUnsigned"))
            && (file.isText(owner, "java/lang/Integer") || file.isText(owner, "java/lang/Long"));
    if (unsigned
        || isRoundingDivision(name)
            && (file.isText(owner, "java/lang/Math")
                || file.isText(owner, "java/lang/StrictMath"))) {
      String descriptor = file.text(file.descriptorOfMember(at));
      boolean constant = isConstant(previous, beforeThat);
      // The JIT does nothing for a constant that is an unsigned divisor.
      byVariables.set(divisions.size(), unsigned || !constant);
      mayBeQuoted.set(divisions.size(), descriptor.endsWith("I") && !isConsumedBy(code.next(at)));
      divisions.add(at);
      unsignedByConstant |= unsigned && constant;
      lastRemainder =
          file.isText(name, "floorMod") && descriptor.equals("(II)I") ? at : lastRemainder;
      lastDivision = at;
    } else {
      otherCalls += 2;
    }
  }

  /**
   * Returns whether the code at a position certainly takes the {@code int} on top of the stack for
   * something other than an index.
   */
  private boolean isConsumedBy(int at) throws MalformedClassException {
    int opcode = code.generalOpcode(at);
    int following =
        opcode == Opcodes.ILOAD || code.constant(at) != null ? code.opcode(code.next(at)) : opcode;
    return following >= Opcodes.IADD && following <= Opcodes.LXOR
        || opcode == Opcodes.ISTORE
        || opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE
        || opcode >= Opcodes.I2L && opcode <= Opcodes.IF_ICMPLE
        || opcode == Opcodes.IRETURN
        || opcode == Opcodes.PUTFIELD
        || opcode == Opcodes.PUTSTATIC;
  }

  private void followRemainder(int previous, int at) {
    int opcode = code.generalOpcode(at);
    Integer position =
        previous == lastRemainder
            ? Integer.valueOf(divisions.size() - 1)
            : code.generalOpcode(previous) == Opcodes.ILOAD
                ? remainderInLocal.get(code.slot(previous))
                : null;
    if (opcode == Opcodes.ISTORE) {
      remainderInLocal.put(code.slot(at), position);
    } else if (position != null && opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      tableIndexes.set(position);
    }
  }

  /** A push that follows a goto is only one arm of a conditional expression. */
  private boolean isConstant(int push, int before) {
    int opcode = code.opcode(push);
    int access = opcode == Opcodes.GETSTATIC ? file.accessOfOwnField(push) : -1;
    return (code.constant(push) != null || access >= 0 && (access & STATIC_FINAL) == STATIC_FINAL)
        && code.opcode(before) != Opcodes.GOTO;
  }

  /** Returns the loops, and adds the outline of each that has one. */
  private List<LoopSpan> spans(int method, List<LoopOutline> outlines)
      throws MalformedClassException {
    List<LoopSpan> spans = new ArrayList<>();
    boolean isStatic = (file.u2(method) & Opcodes.ACC_STATIC) != 0;
    for (Map.Entry<Integer, Integer> loop : loops.entrySet()) {
      int top = loop.getKey();
      int bottom = loop.getValue();
      LoopScan scan = new LoopScan(code, isStatic);
      LoopOutline outline = loops.size() > MAX_LOOPS ? null : scan.outline(top, bottom, divisions);
      String obstacle =
          loops.size() > MAX_LOOPS
              ? "its method has too many loops"
              : outline == null
                  ? scan.obstacle()
                  : LoopEntrance.obstacle(code, outline, isStatic, quotedSlots(method));
      if (obstacle.isEmpty()) {
        outlines.add(outline);
      }
      if (top < bottom) {
        spans.add(
            new LoopSpan(
                code,
                top,
                bottom,
                LoopScan.countBefore(divisions, top),
                LoopScan.countBefore(divisions, bottom),
                obstacle));
      }
    }
    return spans;
  }

  private int quotedSlots(int method) throws MalformedClassException {
    return !readsReferenceElement || loops.isEmpty()
        ? 0
        : (Type.getArgumentsAndReturnSizes(file.text(file.u2(method + 4))) >> 2)
            - ((file.u2(method) & Opcodes.ACC_STATIC) == 0 ? 0 : 1);
  }

  private boolean mayDivide(String conversion) {
    return conversion.equals("convert") && unitReads > 1
        || conversion.startsWith("to") && rank(conversion.substring(2)) > finestUnit;
  }

  private static int rank(String unit) {
    return UNITS.indexOf(unit.substring(0, Math.min(unit.length(), 3)).toUpperCase(Locale.ROOT));
  }

  /**
   * Analysis costs a starting program a tenth of a second, and beside a call or two a division does
   * not show.
   */
  private boolean isHelper() {
    return otherCalls <= 1;
  }

  private boolean isRoundingDivision(int name) {
    return file.isText(name, "floorDiv")
        || file.isText(name, "floorMod")
        || file.isText(name, "ceilDiv")
        || file.isText(name, "ceilMod");
  }

  private static boolean isKnownAttribute(ClassBytes file, int name) {
    return file.isText(name, "LineNumberTable")
        || file.isText(name, "LocalVariableTable")
        || file.isText(name, "LocalVariableTypeTable")
        || file.isText(name, "RuntimeVisibleTypeAnnotations")
        || file.isText(name, "RuntimeInvisibleTypeAnnotations");
  }
}
