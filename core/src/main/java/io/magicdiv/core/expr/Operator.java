package io.magicdiv.core.expr;

import org.jspecify.annotations.Nullable;

/** What a node of an expression graph computes: one JVM instruction or one JDK intrinsic. */
public enum Operator {
  CONSTANT("", 1),
  INPUT("", 1),
  ADD("+", 1),
  SUBTRACT("-", 1),
  MULTIPLY("*", 1),
  DIVIDE("/", 1),
  NEGATE("-", 1),
  AND("&", 1),
  OR("|", 1),
  XOR("^", 1),
  SHIFT_LEFT("<<", 1),
  SHIFT_RIGHT(">>", 1),
  SHIFT_RIGHT_UNSIGNED(">>>", 1),
  /** A Java cast. */
  CONVERT("", 1),
  /** The floating-point number that has an integer's bits. */
  FROM_BITS("", 1),
  /** The raw bits of a {@code float}. */
  TO_BITS("floatToRawIntBits", 3),
  MIN("min", 1),
  MAX("max", 1),
  ABS("abs", 1),
  LEADING_ZEROS("numberOfLeadingZeros", 5),
  TRAILING_ZEROS("numberOfTrailingZeros", 5),
  MULTIPLY_HIGH("multiplyHigh", 9),
  UNSIGNED_MULTIPLY_HIGH("unsignedMultiplyHigh", 18);

  private final String symbol;
  private final int since;

  Operator(String symbol, int since) {
    this.symbol = symbol;
    this.since = since;
  }

  /** Returns the Java operator or method name. */
  public String symbol() {
    return symbol;
  }

  /** Returns the first Java release that has this operation. */
  public int since() {
    return since;
  }

  public boolean isShift() {
    return this == SHIFT_LEFT || this == SHIFT_RIGHT || this == SHIFT_RIGHT_UNSIGNED;
  }

  public boolean isCommutative() {
    return switch (this) {
      case ADD, MULTIPLY, AND, OR, XOR, MIN, MAX -> true;
      default -> false;
    };
  }

  /** Returns the JDK method for an operand of the given type, or null for an instruction. */
  public @Nullable JdkMethod method(NumberType operand) {
    boolean narrow = operand.bits() == 32;
    return switch (this) {
      case FROM_BITS ->
          narrow
              ? new JdkMethod("Float", "intBitsToFloat")
              : new JdkMethod("Double", "longBitsToDouble");
      case TO_BITS -> new JdkMethod("Float", symbol);
      case LEADING_ZEROS, TRAILING_ZEROS -> new JdkMethod(narrow ? "Integer" : "Long", symbol);
      case MIN, MAX, ABS, MULTIPLY_HIGH, UNSIGNED_MULTIPLY_HIGH -> new JdkMethod("Math", symbol);
      default -> null;
    };
  }

  /** A static method of a class in {@code java.lang}. */
  public record JdkMethod(String simpleClassName, String name) {}
}
