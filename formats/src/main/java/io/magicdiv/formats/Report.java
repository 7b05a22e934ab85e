package io.magicdiv.formats;

import io.magicdiv.core.SiteReport;
import io.magicdiv.core.planning.Gain;
import io.magicdiv.core.profile.Profile;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects what was decided for many classes. Threads may add to it at once. */
public final class Report {
  private final Map<String, SiteReport> sites = new HashMap<>();
  private final IdentityHashMap<SiteReport, LiveState> liveStates = new IdentityHashMap<>();
  private final Map<String, String> untouched = new HashMap<>();
  private final Profile profile;
  private final int limit;
  private int rewritten;
  private long dropped;

  /**
   * Creates a report that holds up to {@code limit} rewritten sites, as many others, and as many
   * untouched classes.
   */
  public Report(Profile profile, int limit) {
    this.profile = profile;
    this.limit = limit;
  }

  public Profile profile() {
    return profile;
  }

  /**
   * Adds a site, and returns its entry or, if there is no room, null. The same code from another
   * loader or archive is listed once.
   */
  public synchronized @Nullable SiteReport add(SiteReport site) {
    String id =
        site.key().id()
            + (site.plan() == null ? String.valueOf(site.reason()) : site.plan().sequence());
    if (!sites.containsKey(id)) {
      if ((site.plan() == null ? sites.size() - rewritten : rewritten) < limit) {
        sites.put(id, site);
        rewritten += site.plan() == null ? 0 : 1;
      } else {
        dropped++;
      }
    }
    return sites.get(id);
  }

  /** Sets the state of an entry's live site, and returns whether that is news. */
  public synchronized boolean setLiveState(SiteReport entry, LiveState state) {
    LiveState old = liveStates.put(entry, state);
    return old == null || !old.describe().equals(state.describe());
  }

  /** Returns the state of an entry's live site, or null if it has none. */
  public synchronized @Nullable LiveState liveState(SiteReport entry) {
    return switch (entry.liveNumber()) {
      case SiteReport.NOT_LIVE -> null;
      case SiteReport.WOULD_BE_LIVE -> LiveState.UNDER_AGENT;
      default -> liveStates.getOrDefault(entry, LiveState.COLD);
    };
  }

  /** Returns how many sites and classes were left out for want of room. */
  public synchronized long dropped() {
    return dropped;
  }

  /** Notes a class or an archive that was passed on without being looked at. */
  public synchronized void addUntouched(String name, String cause) {
    if (untouched.size() < limit) {
      untouched.put(name, cause);
    } else {
      dropped++;
    }
  }

  public synchronized Map<String, String> untouched() {
    return new TreeMap<>(untouched);
  }

  /** Returns the sites: the most executed first, then those that gain most, then by place. */
  public synchronized List<SiteReport> sites() {
    return sites.values().stream()
        .sorted(
            Comparator.comparingLong(Report::executions)
                .reversed()
                .thenComparingInt(
                    site ->
                        site.plan() == null ? Gain.values().length : site.plan().gain().ordinal())
                .thenComparing(site -> site.liveNumber() == SiteReport.NOT_LIVE)
                .thenComparing(site -> site.key().id() + site.reason()))
        .toList();
  }

  public synchronized long rewrittenSites() {
    return rewritten;
  }

  /** Returns how many sites ignored the profile because their method's code has changed. */
  public synchronized long staleSites() {
    return sites.values().stream().filter(SiteReport::staleProfile).count();
  }

  /** Returns the site's share of all the recorded divisions, from 0 to 1. */
  public double share(SiteReport site) {
    return executions(site) == 0 ? 0 : (double) executions(site) / profile.executions();
  }

  private static long executions(SiteReport site) {
    return site.profile() == null ? 0 : site.profile().executions();
  }
}
