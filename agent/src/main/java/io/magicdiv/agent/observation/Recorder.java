package io.magicdiv.agent.observation;

import io.magicdiv.agent.runtime.Probes;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Holds what the sites of a training run see: names and numbers, never a class. */
public final class Recorder extends Probes {
  /** Every site that runs is kept, up to this many. */
  public static final int ANY_SITES = 10_000;

  /** Up to this many more are kept, from their {@link #HOT}th execution on. */
  private static final int HOT_SITES = 2_000;

  private static final int HOT = 10_000;
  private static final int EXACT_EXECUTIONS = 256;
  private static final int THREAD_TALLIES = 40_000;

  private final AtomicInteger spareTallies = new AtomicInteger(THREAD_TALLIES);
  private final Map<String, SiteTallies> byKey = new HashMap<>();
  private final @Nullable Recorded[] recent = new Recorded[1 << 15];
  private long dropped;

  @Override
  protected void divided(long x, long d, String key) {
    Recorded site = find(key);
    SiteTallies kept = site.tallies;
    if (kept != null) {
      kept.divide(x, d);
    } else if (++site.unrecorded == HOT && SiteKey.isText(key)) {
      site.tallies = admit(key, true);
    }
  }

  @Override
  protected void entered(String key) {
    SiteTallies kept = find(key).tallies;
    if (kept != null) {
      kept.enter();
    }
  }

  /**
   * A class's keys are interned, so comparing references finds nearly all. Any class may pass any
   * text.
   */
  @SuppressWarnings("ReferenceEquality")
  private Recorded find(String key) {
    int place = key.hashCode() & recent.length - 1;
    Recorded site = recent[place];
    if (site == null || site.key != key) {
      site = new Recorded(key);
      site.tallies = SiteKey.isText(key) ? admit(key, false) : null;
      recent[place] = site;
    }
    return site;
  }

  /** Returns the record of each site that ran and was kept. */
  public synchronized List<SiteProfile> snapshot() {
    List<SiteProfile> records = new ArrayList<>();
    for (Map.Entry<String, SiteTallies> site : byKey.entrySet()) {
      Observation seen = site.getValue().snapshot();
      if (seen.mix().executions() > 0) {
        records.add(seen.toProfile(SiteKey.fromText(site.getKey())));
      }
    }
    return records;
  }

  /** Returns how many sites ran and were not kept. */
  public synchronized long dropped() {
    return dropped;
  }

  /**
   * Returns the site's tallies, which the same code in another loader shares, or null if there is
   * no room.
   */
  private synchronized @Nullable SiteTallies admit(String key, boolean hot) {
    SiteTallies tallies = byKey.get(key);
    if (tallies == null && byKey.size() < ANY_SITES + (hot ? HOT_SITES : 0)) {
      tallies = new SiteTallies(SiteProfile.MAX_DIVISORS, EXACT_EXECUTIONS, spareTallies);
      byKey.put(key, tallies);
    }
    dropped += (tallies == null ? 1 : 0) - (hot ? 1 : 0);
    return tallies;
  }

  private static final class Recorded {
    final String key;
    @Nullable SiteTallies tallies;
    long unrecorded;

    Recorded(String key) {
      this.key = key;
    }
  }
}
