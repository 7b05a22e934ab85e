package io.magicdiv.core.classfile;

import java.util.BitSet;

/**
 * What the raw bytes show of one method.
 *
 * @param divides whether it holds any division
 * @param promising whether a division in it is worth an analysis even without a profile
 * @param byVariables the positions, among its divisions, of those whose divisor may not be a
 *     constant to the JIT
 * @param tableIndexes the positions of the {@code int} remainders that seem to be used as array
 *     indexes
 * @param switches how many switch instructions it has, whose padding changes when code moves
 * @param frameSlots the slots of all its stack map frames, were each written out in full
 * @param hasUnknownAttribute whether its code has an attribute that ASM cannot keep up to date
 */
public record MethodScan(
    int codeLength,
    boolean divides,
    boolean promising,
    BitSet byVariables,
    BitSet tableIndexes,
    int switches,
    long frameSlots,
    boolean hasUnknownAttribute) {
  static final MethodScan NO_CODE =
      new MethodScan(0, false, false, new BitSet(), new BitSet(), 0, 0, false);
}
