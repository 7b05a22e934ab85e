package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Stable;
import org.jspecify.annotations.Nullable;

/** Passes what a training run sees to the recorder, and keeps its failures from the program. */
public abstract class Probes {
  /**
   * Executions that go unobserved once the heap has been full. Each try would cost a collection.
   */
  private static long pause = 1 << 24;

  private static long unobserved;
  @Stable private static @Nullable Probes installed;

  public final void install() {
    installed = this;
  }

  protected abstract void divided(long x, long d, String key);

  protected abstract void entered(String key);

  @Hidden
  @ForceInline
  public static void record(long x, long d, @Nullable String key) {
    try {
      if (installed != null && key != null && !isPaused()) {
        installed.divided(x, d, key);
      }
    } catch (OutOfMemoryError e) {
      pause();
    } catch (StackOverflowError e) {
      // The division itself needs no stack, so it goes on unobserved.
    }
  }

  @Hidden
  @ForceInline
  public static void enter(@Nullable String key) {
    try {
      if (installed != null && key != null && !isPaused()) {
        installed.entered(key);
      }
    } catch (OutOfMemoryError e) {
      pause();
    } catch (StackOverflowError e) {
      // The loop itself needs no stack, so it goes on unobserved.
    }
  }

  @Hidden
  @ForceInline
  private static boolean isPaused() {
    return unobserved > 0 && unobserved-- > 0;
  }

  @Hidden
  @ForceInline
  private static void pause() {
    unobserved = pause;
    pause = Math.min(8 * pause, 1L << 40);
  }
}
