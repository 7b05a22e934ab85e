package io.magicdiv.agent.race;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Takes contestants through their {@linkplain Entry.State states}. One thread calls it. */
public final class Referee {
  /** What {@link #step} returns if nothing is due until another contestant enters. */
  public static final long NEVER = Long.MAX_VALUE;

  /**
   * In place of a pace: the contestant is in a form that must not last, and does not wait for the
   * budget.
   */
  public static final double URGENT = Double.POSITIVE_INFINITY;

  /** The most that race at once. */
  static final int FIELD = 64;

  private static final long MILLI = 1_000_000;

  /** Sites in one loop get hot within moments of each other, and should start together. */
  private static final long GATHERING = 2 * MILLI;

  /** The longest that a verdict waits for others to share its recompilation. */
  private static final long SHARING = 200 * MILLI;

  /** A gain this large does not depend on what the JIT has still to do to the code around it. */
  private static final double PLAIN_GAIN = 1.5;

  /** Any other verdict waits until the race has lasted this long, and the JIT has been quiet. */
  private static final long SETTLING = 250 * MILLI;

  private static final long JIT_QUIET = 100 * MILLI;
  private static final long JIT_PATIENCE = 1_500 * MILLI;

  /** One that has not run for this long is idle, and gives its place to any that wait. */
  private static final long IDLE = 100 * MILLI;

  private static final long GIVING_UP = 10_000 * MILLI;
  private static final long LONGEST_RACE = 30_000 * MILLI;

  /** At this much progress a second, even a free division would save a hundredth of the time. */
  private static final double SELDOM_RATE = 1e6;

  private final Clock clock;
  private final Stopwatch stopwatch;
  private final Budget budget;
  private final List<Entry> waiting = new ArrayList<>();
  private final List<Entry> field = new ArrayList<>();
  private long lastCompiled;
  private long lastCompiledAt;
  private long compiledAtChange;

  /** The longest wait for C2 that has been paid for since the last change. */
  private long paidWait;

  private int nextLead;

  public Referee(Clock clock, Track track) {
    this.clock = clock;
    this.stopwatch = new Stopwatch(clock, track);
    this.budget = new Budget(clock.now());
  }

  /** Enters a contestant, given how much work it has been seen to do in a second. */
  public void enter(Contestant contestant, double pace) {
    int place = waiting.size();
    while (place > 0 && waiting.get(place - 1).pace < pace) {
      place--;
    }
    waiting.add(place, new Entry(contestant, pace, clock.now()));
  }

  /** Drops a contestant with no verdict, in whatever form it has. */
  public void withdraw(Contestant contestant) {
    for (List<Entry> entries : List.of(waiting, field)) {
      for (Iterator<Entry> each = entries.iterator(); each.hasNext(); ) {
        if (each.next().contestant == contestant) {
          each.remove();
        }
      }
    }
  }

  /** Retires every contestant, after a failure that would only repeat. */
  public void callOff() {
    for (List<Entry> entries : List.of(waiting, field)) {
      while (!entries.isEmpty()) {
        entries.remove(0).contestant.retire();
      }
    }
  }

  /** Does what is due, times a round if it can, and returns how long it may be left alone. */
  public long step() {
    long now = clock.now();
    long compiled = clock.compiled();
    lastCompiledAt = compiled == lastCompiled ? lastCompiledAt : now;
    lastCompiled = compiled;
    List<Entry> running = new ArrayList<>();
    for (Entry entry : field) {
      if (entry.state != Entry.State.DECIDED) {
        boolean ran = entry.look(now);
        advance(entry, ran, now);
        if (ran && entry.state == Entry.State.RACING) {
          running.add(entry);
        }
      }
    }
    long due = changeForms(now);
    if (!running.isEmpty()) {
      stopwatch.round(running.get(nextLead++ % running.size()), inState(Entry.State.RACING));
      nextLead %= FIELD;
      return 0;
    }
    for (Entry entry : field) {
      due = Math.min(due, Math.min(Math.max((now - entry.lastSeen) / 8, MILLI / 2), IDLE));
    }
    return due;
  }

  private List<Entry> inState(Entry.State state) {
    List<Entry> entries = new ArrayList<>();
    for (Entry entry : field) {
      if (entry.state == state) {
        entries.add(entry);
      }
    }
    return entries;
  }

  private void advance(Entry entry, boolean ran, long now) {
    if (entry.state == Entry.State.STARTED && ran) {
      payForWait(now - entry.since);
      entry.enter(Entry.State.RACING, now);
    }
    long idle = now - entry.lastSeen;
    boolean isOver =
        idle > GIVING_UP
            || now - entry.since > LONGEST_RACE
            || idle > IDLE && field.size() == FIELD && !waiting.isEmpty();
    int winner = entry.scores.winner(isOver);
    if (idle > IDLE && entry.contestant.isKnownToJit() && winner <= 0) {
      decide(entry, Verdict.Outcome.KNOWN_TO_JIT, 0, now);
    } else if (isOver && entry.scores.rounds() < Scoreboard.MIN_ROUNDS) {
      decide(entry, Verdict.Outcome.SELDOM, 0, now);
    } else if (winner != Scoreboard.OPEN && (isOver || isSettled(entry, winner, now))) {
      boolean seldom = entry.scores.rate() < SELDOM_RATE;
      decide(
          entry,
          seldom ? Verdict.Outcome.SELDOM : winner > 0 ? Verdict.Outcome.WON : Verdict.Outcome.LOST,
          seldom ? 0 : winner,
          now);
    }
  }

  private boolean isSettled(Entry entry, int winner, long now) {
    long raced = entry.lastSeen - entry.since;
    return winner > 0 && entry.scores.speedUp(winner) >= PLAIN_GAIN
        || raced >= SETTLING && now - lastCompiledAt >= JIT_QUIET
        || raced >= JIT_PATIENCE;
  }

  private static void decide(Entry entry, Verdict.Outcome outcome, int winner, long now) {
    List<Double> speedUps = new ArrayList<>();
    for (int arm = 1; arm < entry.contestant.arms(); arm++) {
      speedUps.add(entry.scores.speedUp(arm));
    }
    entry.verdict =
        new Verdict(
            outcome, winner, entry.scores.rounds() == 0 ? 0 : entry.scores.rate(), speedUps);
    entry.enter(Entry.State.DECIDED, now);
  }

  /**
   * Finishes and starts contestants, all at one time, and returns how long until more may be due.
   */
  private long changeForms(long now) {
    List<Entry> decided = inState(Entry.State.DECIDED);
    long untilStart = untilStart(now, decided.size());
    if (untilStart > 0 && !isTimeToFinish(decided, now)) {
      return untilStart;
    }
    changed(now);
    // An entry moves on only afterwards, so that a full heap here leaves it to be tried again.
    for (Entry entry : decided) {
      entry.contestant.finish(entry.verdict);
      field.remove(entry);
    }
    while (untilStart == 0 && !waiting.isEmpty() && field.size() < FIELD) {
      Entry entry = waiting.get(0);
      if (entry.contestant.arms() == 1) {
        entry.contestant.finish(entry.verdict);
      } else {
        entry.contestant.start();
        entry.enter(Entry.State.STARTED, now);
        entry.lastSeen = now;
        field.add(entry);
      }
      waiting.remove(0);
    }
    return 0;
  }

  private long untilStart(long now, int leaving) {
    if (waiting.isEmpty() || field.size() - leaving >= FIELD) {
      return NEVER;
    }
    long gathering = GATHERING;
    for (Entry entry : waiting) {
      gathering = Math.min(gathering, entry.since + GATHERING - now);
    }
    return Math.max(gathering, waiting.get(0).pace == URGENT ? 0 : budget.untilAffordable(now));
  }

  private boolean isTimeToFinish(List<Entry> decided, long now) {
    boolean othersRun = false;
    for (Entry entry : inState(Entry.State.RACING)) {
      othersRun |= now - entry.lastSeen < IDLE / 10;
    }
    boolean due = false;
    for (Entry entry : decided) {
      due |= !othersRun || now - entry.since >= SHARING;
    }
    return due;
  }

  private void changed(long now) {
    budget.untilAffordable(now);
    budget.spend(Budget.LEAST_WAIT_NANOS);
    paidWait = Budget.LEAST_WAIT_NANOS;
    compiledAtChange = lastCompiled;
  }

  /**
   * The race's end will make the same methods wait again. Time in which the JIT did nothing was a
   * pause in the program.
   */
  private void payForWait(long nanos) {
    long wait =
        Math.min(Math.min(nanos, lastCompiled - compiledAtChange), Budget.LONGEST_WAIT_NANOS);
    if (wait > paidWait) {
      budget.spend(2 * (wait - paidWait));
      paidWait = wait;
    }
  }
}
