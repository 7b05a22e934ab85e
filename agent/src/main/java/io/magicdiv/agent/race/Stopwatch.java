package io.magicdiv.agent.race;

import java.util.Arrays;
import java.util.List;

/** Times rounds. One contestant leads, and the others count if they run on its thread meanwhile. */
final class Stopwatch {
  static final long FIRST_PATIENCE_NANOS = 60_000_000;
  private static final long MOST_PATIENCE_NANOS = 2_000_000_000;
  private static final long READING_NANOS = 150_000;

  /** An arm that is still warming up after this long is as warm as it will get. */
  private static final long WARM_UP_NANOS = 1_000_000_000;

  private final Clock clock;
  private final Track track;
  private boolean backwards;

  Stopwatch(Clock clock, Track track) {
    this.clock = clock;
    this.track = track;
  }

  /**
   * Adds a round to the scores of all who ran. Rounds go up and down in turn, to cancel any drift.
   */
  void round(Entry lead, List<Entry> field) {
    int arms = lead.contestant.arms();
    double[][] rates = new double[field.size()][];
    for (int index = 0; index < rates.length; index++) {
      rates[index] = new double[field.get(index).contestant.arms()];
      Arrays.fill(rates[index], Double.NaN);
    }
    backwards = !backwards;
    boolean whole = true;
    for (int step = 0; step < arms && whole; step++) {
      whole = slice(lead, field, backwards ? arms - 1 - step : step, rates);
    }
    track.close();
    for (int index = 0; index < rates.length; index++) {
      if (!Double.isNaN(rates[index][0])) {
        field.get(index).scores.add(rates[index]);
      }
    }
  }

  /** Returns whether the lead completed its lap. */
  private boolean slice(Entry lead, List<Entry> field, int arm, double[][] rates) {
    Lap[] laps = new Lap[field.size()];
    long[] warmUps = new long[field.size()];
    for (int index = 0; index < laps.length; index++) {
      Contestant contestant = field.get(index).contestant;
      if (arm < contestant.arms()) {
        laps[index] = new Lap(contestant.progress(arm));
        warmUps[index] = contestant.warmUp(arm);
      }
    }
    // Quick rounds find a clear winner soon, and longer ones then resolve a close race.
    int readings = 3 + Math.min(lead.scores.rounds() / 8, 9);
    track.open(lead.thread, arm);
    boolean whole = read(lead, field, arm, laps, readings);
    long now = clock.now();
    for (int index = 0; index < laps.length; index++) {
      Entry entry = field.get(index);
      if (laps[index] != null
          && laps[index].spans(readings - 1)
          && (entry.contestant.warmUp(arm) == warmUps[index]
              || now - entry.since > WARM_UP_NANOS)) {
        rates[index][arm] = laps[index].rate();
      }
    }
    return whole;
  }

  private boolean read(Entry lead, List<Entry> field, int arm, Lap[] laps, int readings) {
    Lap leading = laps[field.indexOf(lead)];
    long lastBusy = clock.busy(lead.thread);
    long lastMove = clock.now();
    long quiet = 0;
    while (!leading.spans(readings) && quiet < lead.patience && lastBusy >= 0) {
      clock.pause(Math.max(READING_NANOS, quiet / 32));
      long busy = clock.busy(lead.thread);
      boolean moved = false;
      for (int index = 0; busy > lastBusy && index < laps.length; index++) {
        Contestant contestant = field.get(index).contestant;
        moved |=
            laps[index] != null
                && laps[index].read(busy, contestant.progress(arm))
                && laps[index] == leading;
      }
      lead.contestant.warmUp(arm);
      lastBusy = busy;
      lastMove = moved ? clock.now() : lastMove;
      quiet = clock.now() - lastMove;
    }
    if (!leading.spans(readings)) {
      lead.patience = Math.min(2 * lead.patience, MOST_PATIENCE_NANOS);
    }
    return leading.spans(readings);
  }
}
