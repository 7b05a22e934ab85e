package io.magicdiv.agent;

import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One site's tallies. A thread that owns one counts without locks or atomic instructions, which
 * would cost several divisions each. When the bounded table is full, the rest share a locked one.
 */
final class SiteTallies {
  private static final int SLOTS = 64;
  private static final int PROBES = 4;

  private final SiteKey key;
  private final Tally shared = new Tally();
  private final @Nullable Owned[] table = new Owned[SLOTS];

  /** The first thread's entry, which spares most programs the lookup. */
  private Owned first = new Owned(null, shared);

  SiteTallies(SiteKey key) {
    this.key = key;
  }

  void enter() {
    Tally own = own();
    if (own != null) {
      own.enter();
    } else {
      synchronized (shared) {
        shared.enter();
      }
    }
  }

  void divide(long dividend, long divisor) {
    Tally own = own();
    if (own != null) {
      own.divide(dividend, divisor);
    } else {
      synchronized (shared) {
        shared.divide(dividend, divisor);
      }
    }
  }

  synchronized void addTo(List<SiteProfile> records) {
    synchronized (shared) {
      shared.addTo(records, key);
    }
    for (Owned owned : table) {
      if (owned != null) {
        owned.tally.addTo(records, key);
      }
    }
  }

  private @Nullable Tally own() {
    Thread thread = Thread.currentThread();
    Owned likely = first;
    return likely.refersTo(thread) ? likely.tally : find(thread);
  }

  private @Nullable Tally find(Thread thread) {
    int start = System.identityHashCode(thread);
    for (int probe = 0; probe < PROBES; probe++) {
      Owned owned = table[start + probe & SLOTS - 1];
      if (owned != null && owned.refersTo(thread)) {
        return owned.tally;
      }
    }
    return claim(thread, start);
  }

  /** Takes a free slot, or goes on with the tally of a thread that has ended. */
  private synchronized @Nullable Tally claim(Thread thread, int start) {
    for (int probe = 0; probe < PROBES; probe++) {
      int slot = start + probe & SLOTS - 1;
      Owned previous = table[slot];
      if (previous == null || previous.isAbandoned()) {
        Owned claimed = new Owned(thread, previous == null ? new Tally() : previous.tally);
        table[slot] = claimed;
        first = first.isAbandoned() ? claimed : first;
        return claimed.tally;
      }
    }
    return null;
  }

  /** Weak, because a thread refers to its context class loader. */
  private static final class Owned extends WeakReference<Thread> {
    final Tally tally;

    Owned(@Nullable Thread thread, Tally tally) {
      super(thread);
      this.tally = tally;
    }

    boolean isAbandoned() {
      Thread thread = get();
      return thread == null || !thread.isAlive();
    }
  }
}
