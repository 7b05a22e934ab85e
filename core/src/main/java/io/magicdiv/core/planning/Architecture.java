package io.magicdiv.core.planning;

/** The processor family that will run the code. */
public enum Architecture {
  X86_64,
  /** Gets the scalar integer sequences only. */
  AARCH64,
  /** Gets nothing, as no sequence is known to win there. */
  OTHER
}
