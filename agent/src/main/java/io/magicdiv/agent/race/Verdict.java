package io.magicdiv.agent.race;

import java.util.List;

/**
 * How a race ended.
 *
 * @param winner the arm to keep: 0, unless the outcome is a win
 * @param rate the progress for each second of processor time, as written; or 0 if it was not timed
 * @param speedUps for each arm from 1 on, how many times as fast as arm 0 it was; or NaN
 */
public record Verdict(Outcome outcome, int winner, double rate, List<Double> speedUps) {
  /** The ways in which a race can end. */
  public enum Outcome {
    WON,
    /** No candidate was clearly faster. */
    LOST,
    /** It ran too seldom to matter, or to be timed. */
    SELDOM,
    /** C2 has its own sequence for it. */
    KNOWN_TO_JIT,
    /** It had no candidate. */
    UNRACED
  }

  static Verdict untimed(Outcome outcome) {
    return new Verdict(outcome, 0, 0, List.of());
  }
}
