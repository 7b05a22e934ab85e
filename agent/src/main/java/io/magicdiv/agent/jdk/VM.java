package io.magicdiv.agent.jdk;

import org.jspecify.annotations.Nullable;

/** Stands for {@code jdk.internal.misc.VM}. */
public final class VM {
  private VM() {}

  /** Returns the JVM's options, from the command line, the environment and files alike. */
  public static native String @Nullable [] getRuntimeArguments();
}
