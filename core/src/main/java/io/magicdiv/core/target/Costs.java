package io.magicdiv.core.target;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;

/**
 * What work costs, in cycles, for choosing offline, where nothing can be timed. They are set for
 * processors with a fast divider, where there is least to gain.
 */
public final class Costs {
  /** Divisions that repay computing a 32-bit magic. */
  public static final int INT_TRIPS = 16;

  /** Divisions that repay computing a 64-bit magic. */
  public static final int LONG_TRIPS = 32;

  /** Trips that hide the preparation even if a conditional division never runs. */
  public static final int CONDITIONAL_TRIPS = 512;

  /** Executions below which a profile is no evidence. */
  public static final long HOT = 10_000;

  /** The share of a profile's saving that is counted on, as the next run may differ. */
  public static final double TRUST_IN_PROFILE = 0.5;

  /**
   * The share of a scalar kernel's saving that counts in place, where hoisting also serves short
   * loops and nests.
   */
  public static final double SCALAR_IN_PLACE = 0.5;

  /** Each guess in a nest of loops holds several registers. */
  public static final int HOISTS_IN_NEST = 4;

  /** The share by which a recursive method's frame may grow. */
  public static final double FRAME_GROWTH = 0.1;

  /** The slots of an interpreted frame besides its locals. */
  public static final int FRAME_OVERHEAD = 12;

  /** The operations in the JIT's own code for a constant divisor. */
  public static final int CONSTANT_OPERATIONS = 5;

  /** The operations that a trip with branches is certain to carry out. */
  public static final int BRANCHING_OPERATIONS = 2;

  /** What a sequence saves where each remainder waits for the last. */
  public static final double CHAIN_SAVING = 1;

  private static final double OPERATIONS_PER_CYCLE = 2.9;
  private static final double INT_DIVIDER = 6;
  private static final double LONG_DIVIDER = 8;

  /** An estimate must promise this speed-up, as it may well be off by less. */
  private static final double MARGIN = 1.15;

  private Costs() {}

  /** Returns the cycles saved, or 0 if that is too few to count on. */
  public static double saving(double before, double after) {
    return before >= MARGIN * after ? before - after : 0;
  }

  /**
   * Returns a trip in scalar code. The divider works beside the other units, so a busy trip hides
   * it.
   */
  public static double scalar(int operations, int intDivisions, int longDivisions) {
    return Math.max(
        (operations + 2 * (intDivisions + longDivisions)) / OPERATIONS_PER_CYCLE,
        intDivisions * INT_DIVIDER + longDivisions * LONG_DIVIDER);
  }

  /** Returns how many plain scalar operations one counts for. */
  public static int operations(Expr operation) {
    // Floating point has units of its own, of which only the divider gets busy.
    return switch (operation.operator()) {
      case DIVIDE -> operation.type().isInteger() ? CONSTANT_OPERATIONS : 4;
      case MULTIPLY_HIGH, UNSIGNED_MULTIPLY_HIGH, MIN, MAX, ABS -> 2;
      default -> operation.type().isInteger() ? 1 : 0;
    };
  }

  /** Returns the cycles until a scalar operation's result can be used. */
  public static int latency(Expr operation) {
    return operation.operator() == Operator.MULTIPLY ? 3 : 1;
  }

  /** Returns one trip's share of a vector operation. */
  public static double vector(Expr operation, Vectors vectors) {
    NumberType operand = operation.operands().get(0).type();
    int bits = Math.max(operation.type().bits(), operand.bits());
    double instructions =
        switch (operation.operator()) {
          case DIVIDE -> vectors == Vectors.AVX512 ? 20 : 12;
          case MULTIPLY -> operand.isInteger() ? 2 : 1;
          // A cast to an integer tests for the values that Java saturates.
          case CONVERT -> operand.isInteger() ? 1 : 3;
          case SHIFT_RIGHT -> bits == 64 && vectors != Vectors.AVX512 ? 4 : 1;
          default -> 1;
        };
    return instructions * bits / bitsPerCycle(vectors);
  }

  /** Returns one trip's share of a vector load or store. */
  public static double vectorAccess(NumberType type, Vectors vectors) {
    return type.bits() / bitsPerCycle(vectors);
  }

  private static double bitsPerCycle(Vectors vectors) {
    return vectors == Vectors.AVX512 ? 2 * 512 : 4 * 256;
  }
}
