package io.magicdiv.agent.race;

/** Tells racing code what to run. */
public interface Track {
  /** Has one thread run an arm, and count its progress. */
  void open(long thread, int arm);

  /** Has all threads run as written. */
  void close();
}
