package io.magicdiv.agent.live;

import io.magicdiv.core.target.Costs;
import java.util.List;

/**
 * Finds out whether the branches of a loop skip its divisions. Its live sites only count for a
 * while, and each entry of the loop reads them, so that the learner's own delay does not matter.
 */
final class DivisionCount {

  private final LiveSite[] sites;
  private final long[] first;
  private final long[] latest;
  private long startedTrips;
  private long finishedTrips;

  DivisionCount(List<LiveSite> sites) {
    this.sites = sites.toArray(new LiveSite[0]);
    first = new long[sites.size()];
    latest = new long[sites.size()];
    for (LiveSite site : sites) {
      site.startCounting();
    }
  }

  /** Notes an entry with so many trips ahead, and returns the trips of the earlier ones. */
  long enter(long ahead) {
    for (int index = 0; index < sites.length; index++) {
      latest[index] = sites[index].executions();
      first[index] = startedTrips == 0 ? latest[index] : first[index];
    }
    finishedTrips = startedTrips;
    startedTrips += ahead;
    return finishedTrips;
  }

  /** Lets the sites learn again, and returns whether each ran often. */
  boolean finish() {
    double needed = Costs.OFTEN * (double) finishedTrips;
    boolean often = finishedTrips > 0;
    for (int index = 0; index < sites.length; index++) {
      sites[index].stopCounting();
      often &= (double) (latest[index] - first[index]) >= needed;
    }
    return often;
  }
}
