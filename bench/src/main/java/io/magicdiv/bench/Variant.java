package io.magicdiv.bench;

/** How a work's bytecode is run. */
enum Variant {
  PLAIN,
  AGENT,
  /** With a profile from a separate run of the same work. */
  PROFILED,
  /** With that profile, after each divisor in it was changed. */
  WRONG_PROFILE,
  RECORDING
}
