package io.magicdiv.agent.runtime;

import java.lang.invoke.VarHandle;

/**
 * A number that racing code writes. It is padded, so that other threads' reads do not slow that.
 */
public final class Cell {
  long before0, before1, before2, before3, before4, before5, before6;
  long value;
  long after0, after1, after2, after3, after4, after5, after6;

  /** Returns what the program's thread has written lately. */
  public long get() {
    VarHandle.acquireFence();
    return value;
  }

  /** Returns the value, and leaves 0. */
  public long take() {
    long taken = get();
    if (taken != 0) {
      value = 0;
    }
    return taken;
  }
}
