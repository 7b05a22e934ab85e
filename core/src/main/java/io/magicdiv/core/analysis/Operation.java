package io.magicdiv.core.analysis;

import io.magicdiv.core.arithmetic.NumberType;
import io.magicdiv.core.arithmetic.Rounding;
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
public record Operation(
    String name,
    Rounding rounding,
    boolean remainder,
    NumberType type,
    NumberType divisorType,
    NumberType resultType,
    int since) {

  /** Returns the operation that an instruction performs, or null if it does not divide. */
  public static @Nullable Operation of(AbstractInsnNode instruction) {
    return switch (instruction.getOpcode()) {
      case Opcodes.IDIV -> instruction("int /", false, NumberType.INT);
      case Opcodes.IREM -> instruction("int %", true, NumberType.INT);
      case Opcodes.LDIV -> instruction("long /", false, NumberType.LONG);
      case Opcodes.LREM -> instruction("long %", true, NumberType.LONG);
      case Opcodes.INVOKESTATIC -> call((MethodInsnNode) instruction);
      default -> null;
    };
  }

  /** Returns whether this is a JDK method, not an instruction. */
  public boolean isCall() {
    return rounding != Rounding.TRUNCATE;
  }

  /** Returns whether one of the two gives the quotient, and the other the matching remainder. */
  boolean complements(Operation other) {
    return remainder != other.remainder
        && rounding == other.rounding
        && type == other.type
        && divisorType == other.divisorType;
  }

  private static Operation instruction(String name, boolean remainder, NumberType type) {
    return new Operation(name, Rounding.TRUNCATE, remainder, type, type, type, 1);
  }

  private static @Nullable Operation call(MethodInsnNode call) {
    Rounding rounding =
        switch (call.name) {
          case "floorDiv", "floorMod" -> Rounding.FLOOR;
          case "ceilDiv", "ceilMod" -> Rounding.CEILING;
          case "divideUnsigned", "remainderUnsigned" -> Rounding.UNSIGNED;
          default -> null;
        };
    if (rounding == null || call.itf) {
      return null;
    }
    boolean remainder = call.name.endsWith("Mod") || call.name.startsWith("remainder");
    boolean ints = call.desc.equals("(II)I");
    boolean longs = call.desc.equals("(JJ)J");
    boolean mixed = call.desc.equals(remainder ? "(JI)I" : "(JI)J");
    boolean exists =
        rounding == Rounding.UNSIGNED
            ? ints && call.owner.equals("java/lang/Integer")
                || longs && call.owner.equals("java/lang/Long")
            : (ints || longs || mixed) && KnownCalls.isMath(call);
    if (!exists) {
      return null;
    }
    NumberType type = ints ? NumberType.INT : NumberType.LONG;
    NumberType divisor = longs ? NumberType.LONG : NumberType.INT;
    String owner = call.owner.substring(call.owner.lastIndexOf('/') + 1);
    String name = owner + "." + call.name + "(" + type.keyword() + ", " + divisor.keyword() + ")";
    int since = rounding == Rounding.CEILING ? 18 : mixed ? 9 : 8;
    return new Operation(
        name, rounding, remainder, type, divisor, remainder ? divisor : type, since);
  }
}
