package io.magicdiv.agent.live;

import io.magicdiv.agent.observation.Observation;
import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.DivisorMix;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/**
 * Decides for one site, from what its looks have seen. Only a few decisions come quickly, and the
 * rest after {@link Pauses}.
 */
final class Policy {
  /** Short enough to end before C2 first compiles the site. */
  private static final int FIRST_WINDOW = 2_048;

  private static final int MAX_WINDOW = 1 << 20;
  private static final int MAX_REMEMBERED = 1_024;

  /**
   * Runs of this mean length make a table pay, as its branch is predicted and its row is in the
   * cache.
   */
  private static final int LONG_RUN = 64;

  private static final int QUICK_MISSES = 4;

  /** A miss traps out of compiled code, and C2 gives up on a method for good after 400 traps. */
  private static final int MAX_MISSES = 24;

  /** A miss that comes after this long is a change in the program, not a restless site. */
  private static final long CALM_MILLIS = 60_000;

  private final boolean eager;

  /** The latest first. */
  private final List<Long> remembered = new ArrayList<>();

  private List<Long> current = List.of();
  private int window;
  private int misses;
  private int recentMisses;
  private final Pauses pauses = new Pauses();
  private boolean afterMiss;
  private boolean rotates;

  /** Creates a policy; an {@code eager} one decides on every single execution that it sees. */
  Policy(boolean eager) {
    this.eager = eager;
    this.window = eager ? 1 : FIRST_WINDOW;
  }

  /** Returns how many executions the next look should see. */
  int window() {
    return window;
  }

  /** Returns how many divisors the next look should tell apart. */
  int capacity() {
    return window > FIRST_WINDOW ? 2 * MAX_REMEMBERED : 2 * DivisorMix.MAX_COMPARED;
  }

  /** Notes a miss, which came this long after the last choice. */
  void missed(long millis) {
    if (millis > CALM_MILLIS) {
      recentMisses = 0;
      pauses.reset();
    }
    misses++;
    recentMisses++;
    afterMiss = true;
  }

  Choice choose(Observation seen) {
    DivisorMix mix = seen.mix();
    boolean longRuns = seen.changes() * LONG_RUN <= mix.executions();
    window = eager ? 1 : longRuns ? Math.min(window * 32, MAX_WINDOW) : FIRST_WINDOW;
    boolean restless = !eager && recentMisses >= QUICK_MISSES;
    boolean mayReport = misses < MAX_MISSES && !(restless && afterMiss);
    afterMiss = false;

    List<Long> dominant = mix.dominant();
    List<Long> inUse = new ArrayList<>(dominant);
    for (DivisorCount entry :
        dominant.isEmpty() && longRuns ? mix.divisors() : List.<DivisorCount>of()) {
      inUse.add(entry.divisor());
    }
    for (int index = inUse.size() - 1; index >= 0; index--) {
      if (inUse.get(index) <= 0) {
        inUse.remove(index);
      }
    }
    Choice choice;
    if (!mix.isMostly(new HashSet<>(inUse))) {
      choice =
          Choice.rest(
              pauses.next(),
              !dominant.isEmpty()
                  ? "its divisors are negative"
                  : mix.isRegular() || mix.divisors().size() > DivisorMix.MAX_COMPARED
                      ? "it has too many divisors"
                      : "its divisors come in no regular order");
    } else if (restless && dominant.isEmpty() && !mix.isMostly(new HashSet<>(remembered))) {
      remember(inUse);
      choice = Choice.rest(pauses.next(), "its divisors do not come back");
    } else {
      choice = specialise(inUse, longRuns, mayReport && coversAll(mix, inUse));
    }
    current = choice.divisors();
    return choice;
  }

  private Choice specialise(List<Long> inUse, boolean longRuns, boolean reportsMisses) {
    boolean cameBack = remembered.contains(inUse.get(0)) && !current.contains(inUse.get(0));
    remember(inUse);
    rotates =
        longRuns
            && remembered.size() > DivisorMix.MAX_COMPARED
            && (rotates || cameBack || inUse.size() > DivisorMix.MAX_COMPARED);
    List<Long> divisors =
        List.copyOf(
            rotates
                ? remembered
                : remembered.subList(0, Math.min(remembered.size(), DivisorMix.MAX_COMPARED)));
    // Misses do not show that known divisors have fallen into an order that cannot be predicted.
    long pause =
        !reportsMisses ? pauses.next() : inUse.size() > 1 && !rotates ? 8 * pauses.next() : 0;
    return new Choice(
        divisors, Math.min(inUse.size(), divisors.size()), rotates, reportsMisses, pause, "");
  }

  /** Notes that a table has no row for some divisor, so that the site must not report misses. */
  Choice withoutMisses(Choice choice) {
    return choice.reportsMisses()
        ? new Choice(choice.divisors(), choice.inUse(), choice.table(), false, pauses.next(), "")
        : choice;
  }

  private void remember(List<Long> divisors) {
    remembered.removeAll(new HashSet<>(divisors));
    remembered.addAll(0, divisors);
    remembered.subList(Math.min(remembered.size(), MAX_REMEMBERED), remembered.size()).clear();
  }

  private static boolean coversAll(DivisorMix mix, List<Long> inUse) {
    return inUse.size() == mix.divisors().size() && inUse.size() <= MAX_REMEMBERED;
  }
}
