package io.magicdiv.agent.live;

import io.magicdiv.agent.race.Referee;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Keeps the winners' tables up to date. A miss makes no call, so this has to look: often while
 * divisors are changing, and ever more seldom while they are not.
 */
final class Tables {
  /** How many winners may have more than one row. */
  private static final int MAX_TABLES = 64;

  private static final long SOONEST_NANOS = 1_000_000;
  private static final long LATEST_NANOS = 8_000_000_000L;

  /** So many misses in a row are evidence that the divisors are no longer those of the race. */
  private static final int MISSES_IN_A_ROW = 2 * DivisorTable.CAPACITY;

  /** Each site, with the looks in a row that have found a miss. */
  private final IdentityHashMap<LiveSite, Integer> sites = new IdentityHashMap<>();

  private long lastMiss;
  private long nextLook;

  void add(LiveSite site, long now) {
    sites.put(site, 0);
    lastMiss = now;
    nextLook = now + SOONEST_NANOS;
  }

  boolean hasRoom() {
    int tables = 0;
    for (LiveSite site : sites.keySet()) {
      tables += site.table == null || site.table.holdsOne() ? 0 : 1;
    }
    return tables < MAX_TABLES;
  }

  boolean contains(LiveSite site) {
    return sites.containsKey(site);
  }

  void remove(LiveSite site) {
    sites.remove(site);
  }

  long untilDue(long now) {
    return sites.isEmpty() ? Referee.NEVER : Math.max(nextLook - now, 0);
  }

  /** Looks, if that is due, and returns the sites that should race again. */
  List<LiveSite> tend(long now) {
    List<LiveSite> outdated = new ArrayList<>();
    if (untilDue(now) > 0) {
      return outdated;
    }
    for (Iterator<Map.Entry<LiveSite, Integer>> each = sites.entrySet().iterator();
        each.hasNext(); ) {
      Map.Entry<LiveSite, Integer> entry = each.next();
      LiveSite site = entry.getKey();
      DivisorTable table = site.table;
      if (table == null || site.site.isRetired()) {
        each.remove();
      } else if (!table.tend()) {
        entry.setValue(0);
      } else {
        lastMiss = now;
        // One that has won in spite of its misses is given longer each time.
        if (table.isOutgrown()
            || entry.setValue(entry.getValue() + 1)
                > MISSES_IN_A_ROW << 3 * Math.max(site.races - 1, 0)) {
          outdated.add(site);
        }
      }
    }
    nextLook = now + Math.min(Math.max((now - lastMiss) / 16, SOONEST_NANOS), LATEST_NANOS);
    return outdated;
  }
}
