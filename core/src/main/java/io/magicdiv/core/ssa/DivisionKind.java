package io.magicdiv.core.ssa;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A division instruction or a JDK method that divides.
 *
 * @param name how reports show it
 * @param since the first Java release that has it
 */
public record DivisionKind(
    String name,
    Rounding rounding,
    boolean remainder,
    NumberType type,
    NumberType divisorType,
    NumberType resultType,
    int since) {

  /** Returns the operation that an instruction performs, or null if it does not divide. */
  public static @Nullable DivisionKind of(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        ? ofCall(call.getOpcode(), call.owner, call.name, call.desc)
        : ofOpcode(instruction.getOpcode());
  }

  /** Returns the operation of a division instruction, or null for any other. */
  public static @Nullable DivisionKind ofOpcode(int opcode) {
    return switch (opcode) {
      case Opcodes.IDIV -> instruction("int /", false, NumberType.INT);
      case Opcodes.IREM -> instruction("int %", true, NumberType.INT);
      case Opcodes.LDIV -> instruction("long /", false, NumberType.LONG);
      case Opcodes.LREM -> instruction("long %", true, NumberType.LONG);

      default -> null;
    };
  }

  /** Returns whether this is a JDK method, not an instruction. */
  public boolean isCall() {
    return rounding != Rounding.TRUNCATE;
  }

  /** Returns whether one of the two gives the quotient, and the other the matching remainder. */
  public boolean complements(DivisionKind other) {
    return remainder != other.remainder
        && rounding == other.rounding
        && type == other.type
        && divisorType == other.divisorType;
  }

  private static DivisionKind instruction(String name, boolean remainder, NumberType type) {
    return new DivisionKind(name, Rounding.TRUNCATE, remainder, type, type, type, 1);
  }

  /** Returns the operation of a JDK method that divides, or null for any other call. */
  public static @Nullable DivisionKind ofCall(
      int opcode, String owner, String method, String descriptor) {
    Rounding rounding =
        switch (method) {
          case "floorDiv", "floorMod" -> Rounding.FLOOR;
          case "ceilDiv", "ceilMod" -> Rounding.CEILING;
          case "divideUnsigned", "remainderUnsigned" -> Rounding.UNSIGNED;
          default -> null;
        };
    if (rounding == null || opcode != Opcodes.INVOKESTATIC) {
      return null;
    }
    boolean remainder = method.endsWith("Mod") || method.startsWith("remainder");
    boolean ints = descriptor.equals("(II)I");
    boolean longs = descriptor.equals("(JJ)J");
    boolean mixed = descriptor.equals(remainder ? "(JI)I" : "(JI)J");
    boolean exists =
        rounding == Rounding.UNSIGNED
            ? ints && owner.equals("java/lang/Integer") || longs && owner.equals("java/lang/Long")
            : (ints || longs || mixed) && KnownCalls.isMath(owner);
    if (!exists) {
      return null;
    }
    NumberType type = ints ? NumberType.INT : NumberType.LONG;
    NumberType divisor = longs ? NumberType.LONG : NumberType.INT;
    String simpleName = owner.substring(owner.lastIndexOf('/') + 1);
    String name = simpleName + "." + method + "(" + type.keyword() + ", " + divisor.keyword() + ")";
    int since = rounding == Rounding.CEILING ? 18 : mixed ? 9 : 8;
    return new DivisionKind(
        name, rounding, remainder, type, divisor, remainder ? divisor : type, since);
  }
}
