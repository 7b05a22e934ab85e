package io.magicdiv.agent;

import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Receives the calls of instrumented code. It holds names and numbers, never a class. */
public final class Recorder {
  private static final Map<String, Integer> NUMBERS = new HashMap<>();
  private static final Object LOCK = new Object();
  private static volatile SiteTallies[] sites = new SiteTallies[64];

  private Recorder() {}

  /** Notes that the loop around a site is being entered. */
  public static void enter(int site) {
    sites[site].enter();
  }

  /** Notes a division that is about to run. */
  public static void divide(long dividend, long divisor, int site) {
    sites[site].divide(dividend, divisor);
  }

  /** Loads the recorder's classes now, since a first use near the end of a stack could fail. */
  static void prepare() {
    new SiteTallies(new SiteKey("", "", "", 0, "")).divide(0, 1);
  }

  /** Returns the site's number; the same code in another class loader shares it. */
  static int register(SiteKey key) {
    synchronized (LOCK) {
      Integer number = NUMBERS.get(key.id());
      if (number == null) {
        number = NUMBERS.size();
        SiteTallies[] all = number < sites.length ? sites : Arrays.copyOf(sites, 2 * number);
        all[number] = new SiteTallies(key);
        sites = all;
        NUMBERS.put(key.id(), number);
      }
      return number;
    }
  }

  /** Returns each thread's record of each site that ran. */
  static List<SiteProfile> snapshot() {
    List<SiteProfile> records = new ArrayList<>();
    synchronized (LOCK) {
      for (int number = 0; number < NUMBERS.size(); number++) {
        sites[number].addTo(records);
      }
    }
    return records;
  }
}
