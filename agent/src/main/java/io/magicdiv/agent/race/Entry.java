package io.magicdiv.agent.race;

/** A contestant on its way through the referee's states. */
final class Entry {
  /** In order. */
  enum State {
    /** It runs as before, until the budget and the field have room. */
    WAITING,
    /** It has its racing form, which C2 has still to compile or the program to reach. */
    STARTED,
    /** Its rounds are being timed. */
    RACING,
    /** It has its verdict, and waits for others to share the recompilation. */
    DECIDED
  }

  final Contestant contestant;
  final Scoreboard scores;

  /** Those that are hottest start first. */
  final double pace;

  State state = State.WAITING;

  /** When it came into this state. */
  long since;

  /** When it was last seen to run, and on which thread. */
  long lastSeen;

  long thread;

  /** How long its next slice may go without progress. */
  long patience = Stopwatch.FIRST_PATIENCE_NANOS;

  Verdict verdict = Verdict.untimed(Verdict.Outcome.UNRACED);

  private long progress;

  Entry(Contestant contestant, double pace, long now) {
    this.contestant = contestant;
    this.scores = new Scoreboard(contestant.arms());
    this.pace = pace;
    this.since = now;
  }

  void enter(State next, long now) {
    state = next;
    since = now;
  }

  /** Returns whether it has run, in turn or out of it, since the last look. */
  boolean look(long now) {
    long visitor = contestant.takeVisitor();
    long total = 0;
    for (int arm = 0; arm < contestant.arms(); arm++) {
      total += contestant.progress(arm);
    }
    boolean ran = visitor != 0 || total != progress;
    thread = visitor != 0 && (total == progress || thread == 0) ? visitor : thread;
    lastSeen = ran ? now : lastSeen;
    progress = total;
    return ran;
  }
}
