package io.magicdiv.core.kernel;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.loop.ArrayRef;
import io.magicdiv.core.loop.Assignment;
import io.magicdiv.core.loop.ElementType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs trips a <em>strip</em> at a time, in buffers. All buffers share one index, so C2 vectorises
 * the passes over them whatever offsets the loop has, and each pass is small enough to be unrolled.
 * Nothing that the program can see changes until all passes over a strip have gone well.
 *
 * @param copiesIn the loads whose elements are copied to a buffer first, each read once
 * @param before what the passes accumulate into
 * @param hazards is not zero after the passes if some divisor of the strip needs the loop itself
 * @param tail a scalar pass that finishes each trip; without one, the buffers are copied out
 * @param after what the strip's trips do to the loop's variables, if there is no tail
 * @param buffers the element type and the number, in the workspace, of each buffer
 */
public record Strips(
    List<Copy> copiesIn,
    List<Assignment> before,
    List<Pass> passes,
    Expr hazards,
    @Nullable Pass tail,
    List<Copy> copiesOut,
    List<Assignment> after,
    List<Buffer> buffers) {
  /** The most trips in a strip. A few buffers of this size fit the first-level cache. */
  public static final int LENGTH = 1_024;

  /** How many buffers of each type a workspace has. The first of ints holds 0, 1, 2 and so on. */
  public static final int BUFFERS = 7;

  /** The index of every pass. */
  public static final Expr INDEX = Expr.input("index", NumberType.INT);

  /** How many trips this strip has. */
  public static final Expr COUNT = Expr.input("count", NumberType.INT);

  /** The part of a workspace that a value is kept in. */
  public record Buffer(ArrayRef array, ElementType type, int number) {}

  /** Ties the start of a buffer to the elements of an array from an index on. */
  public record Copy(ArrayRef buffer, ArrayRef array, Expr start) {}
}
