package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Wakes the agent's thread. A number that another overwrites is not lost for good: its slot rings
 * until it is heard.
 */
public final class Bell {
  public static final int PIGEONHOLES = 256;

  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final int[] NUMBERS = new int[PIGEONHOLES];
  private static volatile boolean rung;
  private static volatile @Nullable Thread listener;

  private Bell() {}

  public static void setListener(Thread thread) {
    listener = thread;
  }

  @Hidden
  public static void ring(int number) {
    NUMBERS[number % PIGEONHOLES] = number + 1;
    rung = true;
    wakeListener();
  }

  @Hidden
  public static void wakeListener() {
    Thread thread = listener;
    if (thread != null) {
      UNSAFE.unpark(thread);
    }
  }

  public static boolean isRinging() {
    return rung;
  }

  /** Returns whether it has rung since the last call. */
  public static boolean answer() {
    boolean answered = rung;
    if (answered) {
      rung = false;
    }
    return answered;
  }

  /** Empties a pigeonhole, and returns the slot that was named there, or null. */
  public static @Nullable Slot take(int pigeonhole) {
    int number = NUMBERS[pigeonhole] - 1;
    if (number < 0) {
      return null;
    }
    NUMBERS[pigeonhole] = 0;
    return Slot.numbered(number);
  }
}
