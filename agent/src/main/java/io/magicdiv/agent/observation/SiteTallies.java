package io.magicdiv.agent.observation;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One site's tallies. A thread that owns one counts without locks or atomic instructions, which
 * would cost several divisions each. When the table is full, or the spare tallies are used up, the
 * rest share a locked one.
 */
public final class SiteTallies {
  private static final int SLOTS = 64;
  private static final int PROBES = 4;
  private static final Owned NOBODY = new Owned(null, new Tally(1, 0));

  private final int capacity;
  private final long exactExecutions;
  private final AtomicInteger spareTallies;
  private final @Nullable Owned[] table = new Owned[SLOTS];
  private @Nullable Tally shared;

  /** The first thread's entry, which spares most programs the lookup. */
  private Owned first = NOBODY;

  /**
   * Creates the tallies.
   *
   * @param capacity how many divisors each holds: a power of two
   * @param exactExecutions after how many executions on a thread the divisors are only sampled
   * @param spareTallies how many more threads may get a tally of their own; sites may share the
   *     count
   */
  public SiteTallies(int capacity, long exactExecutions, AtomicInteger spareTallies) {
    this.capacity = capacity;
    this.exactExecutions = exactExecutions;
    this.spareTallies = spareTallies;
  }

  void enter() {
    Tally own = own();
    if (own != null) {
      own.enter();
    } else {
      synchronized (this) {
        shared().enter();
      }
    }
  }

  /** Notes a division, and returns how many the thread's tally now holds. */
  public long divide(long dividend, long divisor) {
    Tally own = own();
    if (own != null) {
      return own.divide(dividend, divisor);
    }
    synchronized (this) {
      return shared().divide(dividend, divisor);
    }
  }

  public synchronized Observation snapshot() {
    Observation sum = shared == null ? Observation.NOTHING : shared.snapshot();
    for (Owned owned : table) {
      sum = owned == null ? sum : sum.plus(owned.tally.snapshot());
    }
    return sum;
  }

  private Tally shared() {
    if (shared == null) {
      shared = new Tally(capacity, exactExecutions);
    }
    return shared;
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
      if (previous == null
          ? spareTallies.get() > 0 && spareTallies.decrementAndGet() >= 0
          : previous.isAbandoned()) {
        Owned claimed =
            new Owned(
                thread, previous == null ? new Tally(capacity, exactExecutions) : previous.tally);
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
