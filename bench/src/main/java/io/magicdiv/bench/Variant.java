package io.magicdiv.bench;

/** How a work's bytecode is run. */
enum Variant {
  PLAIN,
  AGENT,
  /** Rewritten by the command line for the JDK's own release, with no agent. */
  OFFLINE,
  /** Without live sites, but with a profile from a separate run of the same work. */
  PROFILED,
  /** With that profile, after each divisor in it was changed. */
  WRONG_PROFILE,
  RECORDING
}
