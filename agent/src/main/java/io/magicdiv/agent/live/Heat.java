package io.magicdiv.agent.live;

import io.magicdiv.agent.race.Contestant;
import io.magicdiv.agent.race.Verdict;
import io.magicdiv.agent.runtime.Bell;
import io.magicdiv.agent.runtime.Form;
import io.magicdiv.formats.LiveState;
import io.magicdiv.formats.RaceFigures;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One race of a site, or of a loop with its sites. */
abstract class Heat implements Contestant {
  /**
   * Each race recompiles its callers twice, so one that keeps giving cause for another is left as
   * it is.
   */
  static final int MAX_RACES = 4;

  final Steward steward;
  final List<LiveSite> sites;

  Heat(Steward steward, List<LiveSite> sites) {
    this.steward = steward;
    this.sites = sites;
    for (LiveSite site : sites) {
      site.site.rest();
      site.heat = this;
    }
  }

  /** Lets go of its sites, which keep the forms that they have. */
  void abandon() {
    for (LiveSite site : sites) {
      site.heat = null;
    }
  }

  @Override
  public void retire() {
    for (LiveSite site : sites) {
      site.site.retire();
    }
  }

  /** Returns a number that moves while any site is learning its divisors. */
  final long learning() {
    long misses = 0;
    for (LiveSite site : sites) {
      DivisorTable table = site.table;
      if (table != null) {
        table.tend();
        misses += table.misses();
        if (table.isOutgrown()) {
          Bell.ring(site.site.number);
        }
      }
    }
    return misses;
  }

  /** Gives a site its final form. */
  final void settle(
      LiveSite site,
      boolean won,
      boolean behindKernel,
      String cause,
      @Nullable RaceFigures figures) {
    boolean keeps = won && site.obstacle().isEmpty() && !site.site.throwsOften();
    site.take(keeps ? site.candidate() : Form.AS_WRITTEN, behindKernel);
    LiveState state =
        keeps
            ? LiveState.specialised(site.divisors())
            : LiveState.resting(site.obstacle().isEmpty() ? cause : site.obstacle());
    if (!keeps) {
      site.dropCandidate();
    }
    steward.settled(
        site,
        keeps,
        figures == null ? state : state.after(figures.withRecompilations(site.recompilations)));
  }

  static String cause(Verdict verdict) {
    return switch (verdict.outcome()) {
      case WON, LOST, UNRACED -> "no candidate was clearly faster";
      case SELDOM -> "it runs too seldom to matter";
      case KNOWN_TO_JIT -> "the JIT knows its divisor";
    };
  }

  /** Returns what was measured, given the names of the arms from 1 on; or null if nothing was. */
  static @Nullable RaceFigures figures(Verdict verdict, List<String> names) {
    Map<String, Double> speedUps = new LinkedHashMap<>();
    for (int index = 0; index < verdict.speedUps().size(); index++) {
      if (!verdict.speedUps().get(index).isNaN() && !names.get(index).isEmpty()) {
        speedUps.put(names.get(index), verdict.speedUps().get(index));
      }
    }
    return verdict.rate() > 0
        ? new RaceFigures(
            verdict.rate(),
            speedUps,
            verdict.winner() == 0 ? "" : names.get(verdict.winner() - 1),
            0)
        : null;
  }
}
