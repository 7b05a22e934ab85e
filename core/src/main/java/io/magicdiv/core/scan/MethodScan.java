package io.magicdiv.core.scan;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the raw bytes show of one method. Divisions are given by their positions among the method's.
 *
 * @param entry the offset of its entry in the class file, or 0 if it has no code
 * @param divisions how many it has
 * @param promising whether one is in a loop, or is unsigned by a constant
 * @param convertsUnits whether it may convert from a constant {@code TimeUnit}
 * @param mayConvertOften whether it does so in a loop, or does little else
 * @param byVariables those whose divisor the JIT may not treat as a constant
 * @param tableIndexes the {@code int} remainders that seem to be used as array indexes
 * @param modularProducts the {@code long} remainders that seem to be of a product
 * @param mayBeQuoted those that a NullPointerException might quote as an array index
 * @param spans the loops that divide
 * @param loops the outlines of those that a kernel might take
 * @param quotedSlots the parameters' slots, if such a message might name one as an index; it would
 *     call one that is stored to a local
 * @param switches how many switch instructions it has, whose padding changes when code moves
 * @param frameSlots the slots of all its stack map frames, were each written out in full
 * @param hasUnknownAttribute whether its code has an attribute that ASM cannot keep up to date
 */
public record MethodScan(
    int entry,
    int codeStart,
    int codeLength,
    int divisions,
    boolean promising,
    boolean convertsUnits,
    boolean mayConvertOften,
    BitSet byVariables,
    BitSet tableIndexes,
    BitSet modularProducts,
    BitSet mayBeQuoted,
    List<LoopSpan> spans,
    List<LoopOutline> loops,
    int quotedSlots,
    int switches,
    long frameSlots,
    boolean hasUnknownAttribute) {
  private static final BitSet NONE = new BitSet(0);

  static final MethodScan NO_CODE = withoutDivisions(0, 0, 0, false);

  static MethodScan withoutDivisions(
      int entry, int codeStart, int codeLength, boolean hasUnknownAttribute) {
    return new MethodScan(
        entry,
        codeStart,
        codeLength,
        0,
        false,
        false,
        false,
        NONE,
        NONE,
        NONE,
        NONE,
        List.of(),
        List.of(),
        0,
        0,
        0,
        hasUnknownAttribute);
  }

  public boolean divides() {
    return divisions > 0 || convertsUnits;
  }

  /**
   * Returns whether it may gain from code that is put in place. Live sites leave little of that.
   */
  public boolean needsAnalysis(boolean withLiveSites) {
    return withLiveSites ? mayConvertOften : convertsUnits || promising;
  }

  /** Returns whether it has a division that could be live, or a loop that could have a kernel. */
  public boolean mayCallHooks() {
    return !byVariables.isEmpty() || !loops.isEmpty();
  }

  /** Returns the outlined loop that holds a division, or null. */
  public @Nullable LoopOutline loopAround(int division) {
    for (LoopOutline loop : loops) {
      if (loop.hasDivision(division)) {
        return loop;
      }
    }
    return null;
  }

  /**
   * Returns why the innermost loop around a division has no outline, or null if there is no such
   * loop.
   */
  public @Nullable String loopObstacle(int division) {
    LoopSpan innermost = null;
    for (LoopSpan span : spans) {
      if (division >= span.firstDivision()
          && division < span.endDivision()
          && (innermost == null || span.top() > innermost.top())) {
        innermost = span;
      }
    }
    return innermost == null || loopAround(division) != null ? null : innermost.obstacle();
  }

  public boolean isWorthRecording() {
    return promising || !byVariables.isEmpty();
  }
}
