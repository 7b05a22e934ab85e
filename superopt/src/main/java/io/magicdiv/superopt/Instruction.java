package io.magicdiv.superopt;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.IntPredicate;

/** An operation on 32 bits that programs may use. */
public enum Instruction {
  ADD(Operator.ADD),
  SUB(Operator.SUBTRACT),
  MUL(Operator.MULTIPLY),
  NEG(Operator.NEGATE),
  AND(Operator.AND),
  OR(Operator.OR),
  XOR(Operator.XOR),
  SHL(Operator.SHIFT_LEFT),
  SHR(Operator.SHIFT_RIGHT),
  USHR(Operator.SHIFT_RIGHT_UNSIGNED),
  /** Subtraction of the floats that have the operands' bits. */
  FSUB(Operator.SUBTRACT);

  private final Operator operator;

  Instruction(Operator operator) {
    this.operator = operator;
  }

  boolean isCommutative() {
    return this == ADD || this == MUL || this == AND || this == OR || this == XOR;
  }

  boolean isShift() {
    return operator.isShift();
  }

  /** Returns the result; negation ignores {@code b}. */
  int apply(int a, int b) {
    return switch (this) {
      case ADD -> a + b;
      case SUB -> a - b;
      case MUL -> a * b;
      case NEG -> -a;
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case SHL -> a << b;
      case SHR -> a >> b;
      case USHR -> a >>> b;
      case FSUB -> subtractFloats(a, b);
    };
  }

  static int subtractFloats(int a, int b) {
    return Float.floatToIntBits(Float.intBitsToFloat(a) - Float.intBitsToFloat(b));
  }

  /** Returns the operand that gives {@code result} with {@code known}, if no other one can. */
  OptionalInt onlyOperand(int result, int known, boolean knownOnRight) {
    return switch (this) {
      case ADD -> OptionalInt.of(result - known);
      case SUB -> OptionalInt.of(knownOnRight ? result + known : known - result);
      case XOR -> OptionalInt.of(result ^ known);
      case NEG -> OptionalInt.of(-result);
      case FSUB -> {
        int near = subtractFloats(known, knownOnRight ? result ^ Integer.MIN_VALUE : result);
        IntPredicate fits =
            other -> result == (knownOnRight ? apply(other, known) : apply(known, other));
        // Subtraction is monotonic, so if both neighbours miss, all the others do.
        boolean alone =
            near << 1 != 0 && fits.test(near) && !fits.test(near - 1) && !fits.test(near + 1);
        yield alone && Float.isFinite(Float.intBitsToFloat(result))
            ? OptionalInt.of(near)
            : OptionalInt.empty();
      }
      default -> OptionalInt.empty();
    };
  }

  /**
   * Returns false only if no other operand can give {@code result} with {@code known}, which is on
   * the right or on the left.
   */
  boolean canYield(int result, int known, boolean knownOnRight) {
    return switch (this) {
      case ADD, SUB, XOR, NEG -> true;
      case AND -> (result & ~known) == 0;
      case OR -> (known & ~result) == 0;
      case MUL -> Integer.numberOfTrailingZeros(result) >= Integer.numberOfTrailingZeros(known);
      case SHL, SHR, USHR ->
          knownOnRight
              ? apply(this == SHL ? result >>> known : result << known, known) == result
              : isShiftOf(result, known);
      case FSUB -> isDifference(result, known, knownOnRight);
    };
  }

  private boolean isShiftOf(int result, int value) {
    for (int count = 0; count < 32; count++) {
      if (apply(value, count) == result) {
        return true;
      }
    }
    return false;
  }

  /** Subtraction is monotonic, so only the floats beside the exact other operand can do. */
  private boolean isDifference(int result, int known, boolean knownOnRight) {
    float difference = Float.intBitsToFloat(result);
    float operand = Float.intBitsToFloat(known);
    if (!Float.isFinite(difference)) {
      return true;
    }
    float other = knownOnRight ? operand + difference : operand - difference;
    for (float near : new float[] {other, Math.nextDown(other), Math.nextUp(other)}) {
      if ((knownOnRight ? near - operand : operand - near) == difference) {
        return true;
      }
    }
    return false;
  }

  Expr toExpr(Expr a, Expr b) {
    return switch (this) {
      case NEG -> a.negate();
      case FSUB -> asFloat(a).minus(asFloat(b)).unary(Operator.TO_BITS, NumberType.INT);
      default -> a.with(operator, b);
    };
  }

  static Expr asFloat(Expr bits) {
    return bits.operator() == Operator.TO_BITS
        ? bits.operands().get(0)
        : bits.unary(Operator.FROM_BITS, NumberType.FLOAT);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
