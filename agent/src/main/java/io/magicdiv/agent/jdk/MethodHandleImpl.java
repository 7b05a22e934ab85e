package io.magicdiv.agent.jdk;

import org.jspecify.annotations.Nullable;

/** Stands for {@code java.lang.invoke.MethodHandleImpl}, which only its own package may call. */
public final class MethodHandleImpl {
  private MethodHandleImpl() {}

  public static native boolean isCompileConstant(@Nullable Object value);

  public static native boolean profileBoolean(boolean result, int[] counters);
}
