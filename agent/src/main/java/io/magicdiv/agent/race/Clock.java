package io.magicdiv.agent.race;

/** All that a race knows of time. Every figure is in nanoseconds. */
public interface Clock {
  long now();

  /** Returns the processor time that a thread has had, or a negative number if it has ended. */
  long busy(long thread);

  /** Returns the time that the JIT has spent on the compilations that it has finished. */
  long compiled();

  /** Lets the program run for about this long. */
  void pause(long nanos);
}
