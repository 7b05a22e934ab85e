package io.magicdiv.formats;

import io.magicdiv.core.SiteReport;
import io.magicdiv.core.planning.Gain;
import io.magicdiv.core.profile.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Collects what was decided for many classes. Threads may add to it at once. */
public final class Report {
  private final List<SiteReport> sites = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();
  private final Map<String, String> untouched = new TreeMap<>();
  private final Profile profile;

  public Report(Profile profile) {
    this.profile = profile;
  }

  public Profile profile() {
    return profile;
  }

  /** Adds a class's sites. The same code from another loader or archive is listed once. */
  public synchronized void add(List<SiteReport> more) {
    for (SiteReport site : more) {
      String verdict = site.plan() == null ? String.valueOf(site.reason()) : site.plan().sequence();
      if (seen.add(site.key().id() + verdict)) {
        sites.add(site);
      }
    }
  }

  /** Notes a class or an archive that was passed on without being looked at. */
  public synchronized void addUntouched(String name, String cause) {
    untouched.put(name, cause);
  }

  public synchronized Map<String, String> untouched() {
    return new TreeMap<>(untouched);
  }

  /** Returns the sites: the most executed first, then those that gain most, then by place. */
  public synchronized List<SiteReport> sites() {
    return sites.stream()
        .sorted(
            Comparator.comparingLong(Report::executions)
                .reversed()
                .thenComparingInt(
                    site ->
                        site.plan() == null ? Gain.values().length : site.plan().gain().ordinal())
                .thenComparing(site -> site.key().id()))
        .toList();
  }

  public synchronized long rewrittenSites() {
    return sites.stream().filter(site -> site.plan() != null).count();
  }

  /** Returns how many sites ignored the profile because their method's code has changed. */
  public synchronized long staleSites() {
    return sites.stream().filter(SiteReport::staleProfile).count();
  }

  /** Returns the site's share of all the recorded divisions, from 0 to 1. */
  public double share(SiteReport site) {
    return executions(site) == 0 ? 0 : (double) executions(site) / profile.executions();
  }

  private static long executions(SiteReport site) {
    return site.profile() == null ? 0 : site.profile().executions();
  }
}
