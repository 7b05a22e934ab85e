package io.magicdiv.core.ssa;

/** The method has subroutines, a loop with several entries, or dead code that enters live code. */
public final class UnsupportedFlowException extends Exception {
  private static final long serialVersionUID = 1;

  UnsupportedFlowException(String message) {
    super(message, null, false, false);
  }
}
