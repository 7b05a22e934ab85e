package io.magicdiv.agent.hook;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.NewerThread;
import io.magicdiv.agent.runtime.Threads;

/** Registers itself as it is initialised, on a JDK that has virtual threads. */
final class MagicDivCarriers extends Threads {
  static {
    install(new MagicDivCarriers());
  }

  @Hidden
  @ForceInline
  @Override
  protected Thread carrier() {
    return NewerThread.currentCarrierThread();
  }
}
