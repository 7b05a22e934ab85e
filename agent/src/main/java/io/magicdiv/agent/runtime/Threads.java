package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Stable;
import io.magicdiv.agent.jdk.Unsafe;

/** Tells threads apart without running any of the program's code, such as an overridden getId. */
public class Threads {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final long ID = UNSAFE.objectFieldOffset(Thread.class, "tid");
  @Stable private static Threads installed = new Threads();

  protected static void install(Threads threads) {
    installed = threads;
  }

  @Hidden
  @ForceInline
  protected Thread carrier() {
    return Thread.currentThread();
  }

  /** Returns the id of the platform thread that is running. */
  @Hidden
  @ForceInline
  static int currentId() {
    return (int) UNSAFE.getLong(installed.carrier(), ID);
  }
}
