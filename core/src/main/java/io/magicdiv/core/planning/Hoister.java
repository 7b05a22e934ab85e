package io.magicdiv.core.planning;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.analysis.MethodFacts;
import io.magicdiv.core.analysis.SiteFacts;
import io.magicdiv.core.analysis.Trips;
import io.magicdiv.core.arithmetic.Comparison;
import io.magicdiv.core.arithmetic.Condition;
import io.magicdiv.core.arithmetic.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the loop in front of which a divisor is prepared, and shares equal preparations. */
final class Hoister {
  /** Each guess keeps several locals alive, which enlarges the frame and crowds the registers. */
  private static final int MAX_GUESSES_IN_NEST = 4;

  /** Each level adds to the test of the trip count. */
  private static final int MAX_NEST = 4;

  private final List<Hoist> hoists = new ArrayList<>();
  private final boolean checked;

  /** Creates a hoister for one method; in check mode even the shortest loop is prepared. */
  Hoister(boolean checked) {
    this.checked = checked;
  }

  /** Returns why the site's own loop cannot be prepared, or null. */
  static @Nullable Reason obstacle(SiteFacts site, Loop loop) {
    if (!loop.acceptsSetUp()) {
      return Reason.LOOP_ENTRY;
    }
    return site.divisorBefore(loop) == null ? Reason.DIVISOR_UNAVAILABLE : null;
  }

  /** Returns why the loop is not known to be able to run {@code needed} times, or null. */
  static @Nullable Reason shortfall(MethodFacts method, Loop loop, int needed) {
    Trips trips = method.trips(loop, loop);
    if (trips == null) {
      return method.isCounted(loop) ? Reason.TRIPS_UNAVAILABLE : Reason.UNCOUNTED_LOOP;
    }
    Condition enough = trips.atLeast(needed);
    return enough.isDecided() && !enough.isTrue() ? Reason.SHORT_LOOP : null;
  }

  /**
   * Returns the loops from {@code loop} outwards, as far as the divisor and the trips are known.
   */
  static List<Loop> nest(SiteFacts site, Loop loop) {
    List<Loop> nest = new ArrayList<>(List.of(loop));
    for (Loop outer = loop.parent();
        outer != null && nest.size() < MAX_NEST;
        outer = outer.parent()) {
      boolean known =
          outer.alwaysRuns(nest.get(nest.size() - 1).header())
              && obstacle(site, outer) == null
              && site.method().trips(outer, outer) != null;
      for (Loop inner : nest) {
        known = known && site.method().trips(inner, outer) != null;
      }
      if (!known) {
        break;
      }
      nest.add(outer);
    }
    return nest;
  }

  /**
   * Returns the tests that enough divisions will follow. Outer loops are tested first, so an inner
   * bound is read only if the program will read it too.
   *
   * @param perEntry whether the innermost loop alone must reach the number
   */
  static List<Condition> tripTests(
      MethodFacts method, List<Loop> nest, int needed, boolean perEntry) {
    Loop outermost = nest.get(nest.size() - 1);
    Trips counted = requireNonNull(method.trips(nest.get(0), outermost));
    List<Condition> tests = new ArrayList<>();
    for (int level = nest.size() - 1; level > 0; level--) {
      Trips outer = requireNonNull(method.trips(nest.get(level), outermost));
      // An inclusive bound makes one trip at distance 0, which is too few to matter.
      tests.add(Condition.of(outer.distance(), Comparison.GREATER, 0));
      counted = perEntry ? counted : counted.times(outer);
    }
    tests.add(counted.atLeast(needed));
    return tests;
  }

  /** Returns a hoist that guesses the site's divisor, or null if the nest has too many already. */
  @Nullable Hoist guess(
      SiteFacts site, Loop loop, List<Condition> entryTests, List<Condition> divisorTests) {
    return hoist(site, loop, entryTests, requireNonNull(site.divisorBefore(loop)), divisorTests);
  }

  /** Returns a hoist that only makes the tests, or null if the loop has no room for one. */
  @Nullable Hoist gate(SiteFacts site, Loop loop, List<Condition> entryTests) {
    return loop.acceptsSetUp() ? hoist(site, loop, entryTests, null, List.of()) : null;
  }

  private @Nullable Hoist hoist(
      SiteFacts site,
      Loop loop,
      List<Condition> entryTests,
      @Nullable Expr divisor,
      List<Condition> divisorTests) {
    Hoist wanted =
        new Hoist(
            site.method().before(loop),
            checked ? List.of() : entryTests,
            divisor,
            divisorTests,
            hoists.size());
    int inNest = 0;
    for (Hoist existing : hoists) {
      if (existing.sameAs(wanted)) {
        return existing;
      }
      boolean nested =
          existing.loop().contains(loop.header()) || loop.contains(existing.loop().header());
      inNest += nested ? 1 : 0;
    }
    if (inNest >= MAX_GUESSES_IN_NEST) {
      return null;
    }
    hoists.add(wanted);
    return wanted;
  }
}
