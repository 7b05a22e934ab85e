package io.magicdiv.agent.runtime;

import org.jspecify.annotations.Nullable;

/** Is told, by the JDK's own instrumentation, what every other Java agent makes of each class. */
public abstract class Witness {
  private static volatile @Nullable Witness installed;

  public final void install() {
    installed = this;
  }

  protected abstract void saw(Object instrumentation, byte[] before, byte[] after);

  /** Returns the copy that an agent gets, since some change the array that they are given. */
  public static byte[] lend(byte[] before) {
    return before.clone();
  }

  /** Returns {@code after}, which is null if the agent has changed nothing. */
  public static byte @Nullable [] tell(
      byte @Nullable [] after, Object instrumentation, byte[] before) {
    Witness witness = installed;
    if (witness != null && after != null) {
      witness.saw(instrumentation, before, after);
    }
    return after;
  }
}
