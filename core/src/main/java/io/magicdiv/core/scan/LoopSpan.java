package io.magicdiv.core.scan;

/**
 * The code from the target of a backward jump to the last such jump, if it holds a division.
 *
 * @param firstDivision the position, among the method's, of its first division
 * @param endDivision the position after its last
 * @param obstacle why it has no outline, in words; or else empty
 */
public record LoopSpan(
    Instructions code, int top, int bottom, int firstDivision, int endDivision, String obstacle) {}
