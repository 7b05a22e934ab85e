package io.magicdiv.agent.race;

/** A site or a loop, as the referee sees it. */
public interface Contestant {
  /**
   * Returns how many arms it has, the code as written included. With only that, it needs no race.
   */
  int arms();

  /** Takes its racing form, at the price of a recompilation. */
  void start();

  /** Returns the work that has been done on an arm, in units of its own. */
  long progress(int arm);

  /** Returns the id of a thread that has come by out of turn since the last call, or 0. */
  long takeVisitor();

  /**
   * Returns a number that moves while an arm is not yet what it will be, because the JIT has still
   * to compile it or it is learning its divisors. It is called at every reading of the clock.
   */
  long warmUp(int arm);

  /** Returns whether C2 has been found to know its divisors. */
  boolean isKnownToJit();

  /** Runs as written for good. */
  void retire();

  /**
   * Takes its final form, at the price of a recompilation. If this or {@link #start} throws, it is
   * called again.
   */
  void finish(Verdict verdict);
}
