package io.magicdiv.agent.hook;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.runtime.Gate;
import io.magicdiv.agent.runtime.Workspace;
import org.jspecify.annotations.Nullable;

/**
 * The hooks for sites and loops.
 *
 * <p>A site's <em>code</em> names its operation, so the result is right whether or not the agent
 * knows the site. A loop's <em>ticket</em> cannot be guessed, and any other does nothing.
 */
public final class MagicDiv {
  private MagicDiv() {}

  @Hidden
  @ForceInline
  public static int divide(int x, int d, int code) {
    return (int) Gate.GATES[(Gate.unknown & 1) >> 1].divide(x, d, code);
  }

  @Hidden
  @ForceInline
  public static long divide(long x, long d, int code) {
    return Gate.GATES[(Gate.unknown & 1) >> 1].divide(x, d, code);
  }

  @Hidden
  @ForceInline
  public static long divide(long x, int d, int code) {
    return Gate.GATES[(Gate.unknown & 1) >> 1].divide(x, d, code);
  }

  /** As {@link #divide(long, int, int)}, for a remainder. */
  @Hidden
  @ForceInline
  public static int narrowed(long x, int d, int code) {
    return (int) Gate.GATES[(Gate.unknown & 1) >> 1].divide(x, d, code);
  }

  /** As {@link #divide(int, int, int)}, for a caller that casts the result itself. */
  @Hidden
  @ForceInline
  public static long widened(int x, int d, int code) {
    return Gate.GATES[(Gate.unknown & 1) >> 1].divide(x, d, code);
  }

  /**
   * Runs some of a loop's first trips, or none, and returns what they have added to its only
   * carried local. C1 gives the caller's frame a word for each argument, so most loops use this
   * short form.
   */
  @Hidden
  @ForceInline
  public static int enter(
      @Nullable Object a0,
      @Nullable Object a1,
      int i0,
      int i1,
      int i2,
      int i3,
      long l0,
      @Nullable Class<?> owner,
      long ticket) {
    return Gate.GATES[(Gate.unknown & 1) >> 1].enter(a0, a1, i0, i1, i2, i3, l0, owner, ticket);
  }

  /** The same for a loop that reads many values. */
  @Hidden
  @ForceInline
  public static int enter(
      @Nullable Object a0,
      @Nullable Object a1,
      @Nullable Object a2,
      @Nullable Object a3,
      @Nullable Object a4,
      int i0,
      int i1,
      int i2,
      int i3,
      int i4,
      int i5,
      int i6,
      long l0,
      long l1,
      long l2,
      @Nullable Class<?> owner,
      long ticket) {
    return Gate.GATES[(Gate.unknown & 1) >> 1].enter(
        a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2, owner, ticket);
  }

  /**
   * As {@link #enter}, for a loop that carries more than one {@code int}. Returns what holds the
   * {@link #result}s until the caller {@link #release}s it, or null if no trip ran.
   */
  @Hidden
  @ForceInline
  public static @Nullable Object carry(
      @Nullable Object a0,
      @Nullable Object a1,
      int i0,
      int i1,
      int i2,
      int i3,
      long l0,
      @Nullable Class<?> owner,
      long ticket) {
    return Workspace.numbered(
        Gate.GATES[(Gate.unknown & 1) >> 1].enter(a0, a1, i0, i1, i2, i3, l0, owner, ticket));
  }

  /** The same for a loop that reads many values. */
  @Hidden
  @ForceInline
  public static @Nullable Object carry(
      @Nullable Object a0,
      @Nullable Object a1,
      @Nullable Object a2,
      @Nullable Object a3,
      @Nullable Object a4,
      int i0,
      int i1,
      int i2,
      int i3,
      int i4,
      int i5,
      int i6,
      long l0,
      long l1,
      long l2,
      @Nullable Class<?> owner,
      long ticket) {
    return Workspace.numbered(
        Gate.GATES[(Gate.unknown & 1) >> 1].enter(
            a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2, owner, ticket));
  }

  /** Returns what the trips have added to one of the loop's carried locals. */
  @Hidden
  @ForceInline
  public static long result(@Nullable Object results, int index) {
    return results instanceof Workspace held ? held.longs[0][index & Workspace.MAX_RESULTS - 1] : 0;
  }

  @Hidden
  @ForceInline
  public static void release(@Nullable Object results) {
    if (results instanceof Workspace held) {
      held.busy = 0;
    }
  }
}
