package io.magicdiv.formats;

import io.magicdiv.core.SiteReport;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.strategy.Gain;
import io.magicdiv.core.strategy.PlanSummary;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects what was decided for many classes. Threads may add to it at once. */
public final class Report {
  private final Map<String, SiteReport> sites = new HashMap<>();
  private final Map<String, LiveState> states = new HashMap<>();
  private final Map<String, PlanSummary> kernelPlans = new HashMap<>();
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

  /**
   * Sets the state of an entry's live site, or of its loop's kernel, and returns whether that is
   * news.
   */
  public synchronized boolean setState(SiteReport entry, boolean ofKernel, LiveState state) {
    LiveState old = states.put(stateId(entry, ofKernel), state);
    return old == null || !old.describe().equals(state.describe());
  }

  /** Shows the entry, from now on, with the plan of the kernel that has been built for it. */
  public synchronized void setKernelPlan(SiteReport entry, PlanSummary plan) {
    kernelPlans.put(stateId(entry, true), plan);
  }

  /** Returns the state of an entry's live site, or null if it has none. */
  public @Nullable LiveState liveState(SiteReport entry) {
    return state(entry, false);
  }

  /** Returns the state of the kernel that the agent may build for an entry's loop, or null. */
  public @Nullable LiveState kernelState(SiteReport entry) {
    return state(entry, true);
  }

  private synchronized @Nullable LiveState state(SiteReport entry, boolean ofKernel) {
    return switch (ofKernel ? entry.loopNumber() : entry.liveNumber()) {
      case SiteReport.NONE ->
          ofKernel && !entry.hooks().loopObstacle().isEmpty()
              ? LiveState.resting(entry.hooks().loopObstacle())
              : null;
      case SiteReport.UNDER_AGENT -> LiveState.UNDER_AGENT;
      default -> states.getOrDefault(stateId(entry, ofKernel), LiveState.COLD);
    };
  }

  private static String stateId(SiteReport entry, boolean ofKernel) {
    return entry.key().id()
        + (ofKernel ? "loop" + entry.loopNumber() : "site" + entry.liveNumber());
  }

  private SiteReport withKernelPlan(SiteReport entry) {
    PlanSummary plan = kernelPlans.get(stateId(entry, true));
    return plan == null ? entry : entry.withPlan(plan);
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

  /**
   * Returns the sites: the hottest in a race first, then the most recorded, then those that gain
   * most, then by place.
   */
  public synchronized List<SiteReport> sites() {
    return sites.values().stream()
        .map(this::withKernelPlan)
        .sorted(
            Comparator.comparingDouble(this::rate)
                .thenComparingLong(Report::executions)
                .reversed()
                .thenComparingInt(
                    site ->
                        site.plan() == null ? Gain.values().length : site.plan().gain().ordinal())
                .thenComparing(site -> site.loopNumber() == SiteReport.NONE)
                .thenComparing(site -> site.liveNumber() == SiteReport.NONE)
                .thenComparing(site -> site.key().id() + site.reason()))
        .toList();
  }

  /**
   * Returns the executions in a second that the latest race of the site, or of its loop, measured;
   * or 0.
   */
  public double rate(SiteReport entry) {
    double rate = 0;
    for (LiveState state : Arrays.asList(liveState(entry), kernelState(entry))) {
      RaceFigures race = state == null ? null : state.race();
      rate = Math.max(rate, race == null ? 0 : race.rate());
    }
    return rate;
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
