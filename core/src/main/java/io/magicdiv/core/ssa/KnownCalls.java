package io.magicdiv.core.ssa;

import io.magicdiv.core.expr.Operator;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;

/** JDK methods that run none of the user's code and compile to a few instructions. */
final class KnownCalls {
  private static final Set<String> CHEAP_MATH =
      Set.of("min", "max", "abs", "sqrt", "fma", "multiplyHigh", "unsignedMultiplyHigh");
  private static final Set<String> CHEAP_BITS =
      Set.of(
          "bitCount",
          "numberOfLeadingZeros",
          "numberOfTrailingZeros",
          "reverseBytes",
          "rotateLeft",
          "rotateRight");

  private KnownCalls() {}

  static boolean isMath(String owner) {
    return owner.equals("java/lang/Math") || owner.equals("java/lang/StrictMath");
  }

  /** Returns the operator of an integer {@code min}, {@code max} or {@code abs}, or null. */
  static @Nullable Operator operator(MethodInsnNode call) {
    if (!isMath(call.owner)) {
      return null;
    }
    return switch (call.name + call.desc) {
      case "min(II)I", "min(JJ)J" -> Operator.MIN;
      case "max(II)I", "max(JJ)J" -> Operator.MAX;
      case "abs(I)I", "abs(J)J" -> Operator.ABS;
      default -> null;
    };
  }

  /** Returns the mask that a {@code toUnsignedInt} or {@code toUnsignedLong} applies, or 0. */
  static long unsignedMask(MethodInsnNode call) {
    if (!call.name.startsWith("toUnsigned")) {
      return 0;
    }
    return switch (call.owner + "." + call.name + call.desc) {
      case "java/lang/Byte.toUnsignedInt(B)I", "java/lang/Byte.toUnsignedLong(B)J" -> 0xFF;
      case "java/lang/Short.toUnsignedInt(S)I", "java/lang/Short.toUnsignedLong(S)J" -> 0xFFFF;
      case "java/lang/Integer.toUnsignedLong(I)J" -> 0xFFFF_FFFFL;
      default -> 0;
    };
  }

  static boolean isStringLength(MethodInsnNode call) {
    return isStringMethod(call, "length", "()I");
  }

  static boolean isCharAt(MethodInsnNode call) {
    return isStringMethod(call, "charAt", "(I)C");
  }

  static boolean isCheap(MethodInsnNode call) {
    boolean bits = call.owner.equals("java/lang/Integer") || call.owner.equals("java/lang/Long");
    return isMath(call.owner) && CHEAP_MATH.contains(call.name)
        || bits && CHEAP_BITS.contains(call.name);
  }

  private static boolean isStringMethod(MethodInsnNode call, String name, String descriptor) {
    return call.getOpcode() == Opcodes.INVOKEVIRTUAL
        && call.owner.equals("java/lang/String")
        && call.name.equals(name)
        && call.desc.equals(descriptor);
  }
}
