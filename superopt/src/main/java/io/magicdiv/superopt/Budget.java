package io.magicdiv.superopt;

import java.time.Duration;

/**
 * The limits of a search.
 *
 * @param bytes the memory for stored programs
 */
public record Budget(int maxLength, Duration time, long bytes) {}
