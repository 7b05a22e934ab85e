package io.magicdiv.agent.observation;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.hook.MagicDivSite;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Makes the sites of a training run, and holds what they see: names and numbers, never a class. */
public final class Recorder implements BiFunction<Integer, @Nullable String, MagicDivSite> {
  /** Every site that runs is kept, up to this many. */
  public static final int ANY_SITES = 10_000;

  /** Up to this many more are kept, from their {@link #HOT}th execution on. */
  private static final int HOT_SITES = 2_000;

  private static final int HOT = 10_000;
  private static final int EXACT_EXECUTIONS = 256;
  private static final int THREAD_TALLIES = 40_000;

  private final AtomicInteger spareTallies = new AtomicInteger(THREAD_TALLIES);
  private final Map<String, SiteTallies> byKey = new HashMap<>();
  private long dropped;

  @Override
  public MagicDivSite apply(Integer code, @Nullable String key) {
    return new Site(code, requireNonNull(key));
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

  private final class Site extends MagicDivSite {
    private final String key;
    private @Nullable SiteTallies tallies;
    private long unrecorded;

    Site(int code, String key) {
      super(code);
      this.key = key;
      this.tallies = admit(key, false);
    }

    @Override
    protected void observe(long x, long d) {
      SiteTallies kept = tallies;
      if (kept != null) {
        kept.divide(x, d);
      } else if (++unrecorded == HOT) {
        tallies = admit(key, true);
      }
    }

    @Override
    protected void observeEntry() {
      SiteTallies kept = tallies;
      if (kept != null) {
        kept.enter();
      }
    }
  }
}
