package io.magicdiv.core.analysis;

/**
 * A loop that is free of branches and calls, steps by one and touches only {@code int} arrays at
 * one index: the shape that C2 can vectorise once its only division is gone.
 *
 * @param operations the other operations on each element
 * @param usesCounter whether the counter is data as well as an index
 * @param usesMinMax whether {@code Math.min}, {@code max} or {@code abs} is among the operations
 * @param reduces whether elements are combined into one value
 * @param sumsLongs whether elements are added to a {@code long}
 */
public record VectorShape(
    int operations, boolean usesCounter, boolean usesMinMax, boolean reduces, boolean sumsLongs) {}
