package io.magicdiv.agent.invoke;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.MethodHandleImpl;
import io.magicdiv.agent.runtime.Intrinsics;
import org.jspecify.annotations.Nullable;

/** Registers itself as it is initialised. */
final class MagicDivIntrinsics extends Intrinsics {
  static {
    install(new MagicDivIntrinsics());
  }

  @Hidden
  @ForceInline
  @Override
  protected boolean isCompileConstant(@Nullable Object value) {
    return MethodHandleImpl.isCompileConstant(value);
  }

  @Hidden
  @ForceInline
  @Override
  protected boolean profileBoolean(boolean result, int[] counters) {
    return MethodHandleImpl.profileBoolean(result, counters);
  }
}
