package io.magicdiv.core.expr;

/** Computes an operator on constants. Integers are sign-extended; the others are raw bits. */
final class Folding {
  private Folding() {}

  static long fold(Operator operator, NumberType result, NumberType operand, long a, long b) {
    if (operator == Operator.FROM_BITS || operator == Operator.TO_BITS) {
      return a;
    }
    if (operator == Operator.CONVERT) {
      return convert(result, operand, a);
    }
    if (operand.isInteger()) {
      return result.wrap(integer(operator, operand, a, b));
    }
    // A double holds over twice a float's digits, so rounding twice equals rounding once.
    return encode(result, floating(operator, decode(operand, a), decode(operand, b)));
  }

  private static long convert(NumberType to, NumberType from, long a) {
    if (from.isInteger()) {
      return to.isInteger()
          ? to.wrap(a)
          : encode(to, to == NumberType.FLOAT ? (float) a : (double) a);
    }
    double value = decode(from, a);
    return switch (to) {
      case INT -> (int) value;
      case LONG -> (long) value;
      case FLOAT, DOUBLE -> encode(to, value);
    };
  }

  private static long integer(Operator operator, NumberType type, long a, long b) {
    int count = (int) b & type.bits() - 1;
    long unsigned = type == NumberType.INT ? a & 0xFFFF_FFFFL : a;
    return switch (operator) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case NEGATE -> -a;
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case SHIFT_LEFT -> a << count;
      case SHIFT_RIGHT -> a >> count;
      case SHIFT_RIGHT_UNSIGNED -> unsigned >>> count;
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case ABS -> Math.abs(a);
      case LEADING_ZEROS -> Long.numberOfLeadingZeros(unsigned) - (64 - type.bits());
      case TRAILING_ZEROS -> Math.min(Long.numberOfTrailingZeros(a), type.bits());
      case MULTIPLY_HIGH -> Math.multiplyHigh(a, b);
      case UNSIGNED_MULTIPLY_HIGH -> Math.multiplyHigh(a, b) + (a >> 63 & b) + (b >> 63 & a);
      default -> throw new IllegalArgumentException(operator + " of " + type);
    };
  }

  private static double floating(Operator operator, double a, double b) {
    return switch (operator) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      default -> throw new IllegalArgumentException(operator + " of floating-point numbers");
    };
  }

  private static double decode(NumberType type, long bits) {
    return type == NumberType.FLOAT
        ? Float.intBitsToFloat((int) bits)
        : Double.longBitsToDouble(bits);
  }

  private static long encode(NumberType type, double value) {
    return type == NumberType.FLOAT
        ? Float.floatToRawIntBits((float) value)
        : Double.doubleToRawLongBits(value);
  }
}
