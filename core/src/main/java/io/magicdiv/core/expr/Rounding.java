package io.magicdiv.core.expr;

/** How a division treats a quotient that is not whole. */
public enum Rounding {
  /** Towards zero, as {@code /} and {@code %}. */
  TRUNCATE,
  /** Down, as {@code floorDiv} and {@code floorMod}. */
  FLOOR,
  /** Up, as {@code ceilDiv} and {@code ceilMod}. */
  CEILING,
  /** Down, with both operands read as unsigned. */
  UNSIGNED
}
