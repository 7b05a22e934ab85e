package io.magicdiv.core.planning;

/**
 * The measured thresholds behind "never slower". They are set for processors with a fast divider,
 * where there is least to gain; docs/planning.md gives the reason for each.
 */
final class Costs {
  /** Divisions that repay computing a 32-bit magic. */
  static final int INT_TRIPS = 16;

  /** Divisions that repay computing a 64-bit magic. */
  static final int LONG_TRIPS = 32;

  /** Trips that outweigh the slow scalar trips before and after a vector loop. */
  static final int VECTOR_TRIPS = 64;

  /** The same for a sum, whose lanes must also be added up. */
  static final int REDUCTION_TRIPS = 96;

  /** The same against the JIT's own multiply for a literal. */
  static final int LITERAL_VECTOR_TRIPS = 256;

  /** Trips that hide the preparation even if a conditional division never runs. */
  static final int CONDITIONAL_TRIPS = 512;

  /** Other operations for each division that keep a core busy while the divider works. */
  static final int BUSY_INT = 12;

  static final int BUSY_LONG = 20;
  static final int BUSY_FLOATING = 3;
  static final int BUSY_NARROW = 32;

  /** Other operations with which C2 still unrolls, and so vectorises, the loop. */
  static final int VECTOR_OPERATIONS = 8;

  /** Executions below which a profile is no evidence. */
  static final long HOT = 10_000;

  private Costs() {}
}
