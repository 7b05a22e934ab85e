package io.magicdiv.agent.jdk;

import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Stands for {@code jdk.internal.misc.Unsafe}. */
public final class Unsafe {
  private Unsafe() {}

  public static native Unsafe getUnsafe();

  public native long objectFieldOffset(Class<?> type, String name);

  public native long getLong(Object holder, long offset);

  public native boolean compareAndSetInt(Object holder, long offset, int expected, int value);

  public native Object allocateInstance(Class<?> type) throws InstantiationException;

  public native void unpark(Object thread);

  public native Class<?> defineClass(
      @Nullable String name,
      byte[] bytes,
      int offset,
      int length,
      @Nullable ClassLoader loader,
      @Nullable ProtectionDomain domain);
}
