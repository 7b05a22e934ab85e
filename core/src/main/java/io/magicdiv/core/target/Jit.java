package io.magicdiv.core.target;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operator;
import java.util.List;

/** What HotSpot compiles, inlines and vectorises for a target. */
public record Jit(Target target) {
  /** C2 inlines no hot method above this size. */
  public static final int INLINED_BYTES = 325;

  /** C2 inlines a method of up to this size even where it is seldom called. */
  public static final int SMALL_BYTES = 35;

  /** The JIT compiles no method above this size. */
  public static final int COMPILED_BYTES = 8_000;

  /** The first release that vectorises casts between number types, minima and maxima. */
  public static final int CASTS_SINCE = 21;

  /** The first release that has not been seen to abort as it vectorises a reduction. */
  public static final int SAFE_REDUCTIONS_SINCE = 22;

  private static final int UNSIGNED_DIVIDER_SINCE = 19;

  /** The releases that bring a multiply-high, vector casts, and safe reductions. */
  public static final List<Integer> RELEASES_THAT_GAIN =
      List.of(Operator.MULTIPLY_HIGH.since(), CASTS_SINCE, SAFE_REDUCTIONS_SINCE);

  /**
   * C2 vectorises only what it unrolls, and unrolls up to 60 nodes. The loop itself takes the rest.
   */
  public static final int UNROLLED_NODES = 44;

  /**
   * C2 unrolls loops four times as large if they hold this many {@code int} exclusive ors, as
   * checksums do.
   */
  public static final int XORS_FOR_LARGE_LOOP = 4;

  /**
   * Less than C2 allows: it fails to vectorise some loops with three divisions, and two passes are
   * as fast.
   */
  public static final int LARGE_LOOP_NODES = 64;

  /** The most reductions that C2 has been seen to vectorise together. */
  public static final int REDUCTIONS_IN_LOOP = 2;

  /** A load or a store, with its address. */
  public static final int NODES_FOR_ACCESS = 4;

  private static final int NODES_FOR_LONG_MULTIPLY = 11;

  /** Returns the bytes that a method can grow by before the JIT treats it differently. */
  public static int room(int codeLength) {
    return (codeLength <= INLINED_BYTES ? INLINED_BYTES : COMPILED_BYTES) - codeLength;
  }

  /** Returns what an operation counts for against {@link #UNROLLED_NODES}. */
  public static int nodes(Expr operation) {
    return operation.operator() == Operator.MULTIPLY && operation.type() == NumberType.LONG
        ? NODES_FOR_LONG_MULTIPLY
        : 1;
  }

  /**
   * Returns whether C2 multiplies by the constant with two shifts, and then often fails to
   * vectorise.
   */
  public static boolean isFragile(long multiplier) {
    long size = Math.abs(multiplier);
    return Long.bitCount(size) == 2 || size > 1 && Long.bitCount(size + 1) == 1;
  }

  public boolean vectorisesCasts() {
    return target.vectors() != Vectors.NONE && target.release() >= CASTS_SINCE;
  }

  /** AVX2 has no such instruction, and C2's substitute is slower than scalar code. */
  public boolean vectorisesLongMultiplies() {
    return target.vectors() == Vectors.AVX512;
  }

  /**
   * Returns whether C2 multiplies for an unsigned {@code int} division by a constant. From release
   * 19 on it divides.
   */
  public boolean reducesUnsignedInts() {
    return target.isExact() && target.release() < UNSIGNED_DIVIDER_SINCE;
  }

  /** Returns whether C2 has a vector form of the operation. */
  public boolean vectorises(Expr operation) {
    NumberType type = operation.type();
    NumberType operand = operation.operands().get(0).type();
    boolean wide = type == NumberType.LONG || operand == NumberType.LONG;
    return target.vectors() != Vectors.NONE
        && switch (operation.operator()) {
          case ADD, SUBTRACT, NEGATE, AND, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT, SHIFT_RIGHT_UNSIGNED ->
              true;
          case MULTIPLY -> !wide || vectorisesLongMultiplies();
          case DIVIDE -> !type.isInteger();
          case MIN, MAX, ABS -> !wide && target.release() >= CASTS_SINCE;
          case CONVERT ->
              vectorisesCasts()
                  && (!wide
                      || type.isInteger() && operand.isInteger()
                      || target.vectors() == Vectors.AVX512);
          default -> false;
        };
  }
}
