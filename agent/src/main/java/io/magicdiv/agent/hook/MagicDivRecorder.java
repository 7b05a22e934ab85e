package io.magicdiv.agent.hook;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.runtime.Probes;

/** What a class calls in a training run. The key names a division. */
public final class MagicDivRecorder {
  private MagicDivRecorder() {}

  /** Notes a division that is about to run. */
  @Hidden
  @ForceInline
  public static void record(long x, long d, String key) {
    Probes.record(x, d, key);
  }

  /** Notes an entry of the loop around a division. */
  @Hidden
  @ForceInline
  public static void enter(String key) {
    Probes.enter(key);
  }
}
