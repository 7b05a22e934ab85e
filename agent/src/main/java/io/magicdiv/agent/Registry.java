package io.magicdiv.agent;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.runtime.Bell;
import io.magicdiv.agent.runtime.Loop;
import io.magicdiv.agent.runtime.Site;
import io.magicdiv.agent.runtime.Slot;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Hands out the numbers of sites and loops, and takes them back when their class is gone, has been
 * replaced, or never came to be. It need not be sure of that: code whose number is taken back runs
 * as written.
 */
final class Registry implements Runnable {
  /**
   * A redefinition may fail, and old code may still be running, so the version before is kept too.
   */
  private static final int VERSIONS = 2;

  private static final long MOST_BYTES = 64 << 20;
  private static final long LEAST_BYTES = 1 << 20;

  /**
   * So many classes that are not known to have been defined start a search for those that failed.
   */
  private static final int UNCONFIRMED = 1_024;

  private static final long LOADING_NANOS = 1_000_000_000;

  private final Loaders loaders = new Loaders();
  private final Instrumentation instrumentation;
  private final long capacityBytes =
      Math.max(Math.min(Runtime.getRuntime().maxMemory() / 32, MOST_BYTES), LEAST_BYTES);
  private final BitSet taken = new BitSet();
  private final Set<HookedClass> unconfirmed = new LinkedHashSet<>();
  private final SplittableRandom secrets =
      new SplittableRandom(System.nanoTime() ^ System.currentTimeMillis() << 24);
  private long usedBytes;
  private long lastSearch = System.nanoTime();
  private volatile boolean wantsSearch;

  Registry(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
  }

  HookedClass begin(ClassLoader loader, String name, int classFileBytes, AgentOptions options) {
    releaseCollected();
    return new HookedClass(this, loaders.entryFor(loader), name, classFileBytes, options);
  }

  /** Returns a free number, or -1 if the agent has used up its share of the heap. */
  synchronized int reserve(HookedClass owner, int bytes) {
    int number = taken.nextClearBit(0);
    if (number >= Slot.CAPACITY || usedBytes + bytes > capacityBytes) {
      askForSearch();
      return -1;
    }
    taken.set(number);
    usedBytes += bytes;
    owner.heapBytes += bytes;
    return number;
  }

  /** Returns a ticket that no class can guess, and that no dumped class of another run has. */
  synchronized long ticket(int number) {
    return (secrets.nextLong() | Long.MIN_VALUE) & -Slot.CAPACITY | number;
  }

  synchronized void register(HookedClass owner, Slot slot) {
    owner.slots.add(slot);
    slot.register();
  }

  /**
   * Keeps a version that is about to be defined, and drops an earlier one: by choice, one that has
   * not run.
   */
  synchronized void keep(HookedClass version) {
    version.loader.classes.putIfAbsent(version.name, new ArrayList<>(1));
    List<HookedClass> versions = requireNonNull(version.loader.classes.get(version.name));
    if (versions.size() == VERSIONS) {
      release(versions.remove(hasRun(versions.get(0)) && !hasRun(versions.get(1)) ? 1 : 0));
    }
    versions.add(version);
    unconfirmed.add(version);
    if (unconfirmed.size() >= UNCONFIRMED) {
      askForSearch();
    }
  }

  private static boolean hasRun(HookedClass version) {
    boolean any = false;
    for (Slot slot : version.slots) {
      any |= slot instanceof Site site ? site.executions != 0 : ((Loop) slot).trips != 0;
    }
    return any;
  }

  synchronized void release(HookedClass version) {
    for (Slot slot : version.slots) {
      slot.unregister();
      taken.clear(slot.number);
    }
    version.slots.clear();
    usedBytes -= version.heapBytes;
    version.heapBytes = 0;
    unconfirmed.remove(version);
  }

  private void askForSearch() {
    if (!unconfirmed.isEmpty() && System.nanoTime() - lastSearch > LOADING_NANOS) {
      lastSearch = System.nanoTime();
      wantsSearch = true;
      Bell.wakeListener();
    }
  }

  /** Frees what is no longer needed. The agent's thread calls it. */
  @Override
  public void run() {
    releaseCollected();
    if (wantsSearch) {
      wantsSearch = false;
      releaseFailedLoads();
    }
  }

  private void releaseCollected() {
    for (Loaders.Entry gone = loaders.takeCollected();
        gone != null;
        gone = loaders.takeCollected()) {
      synchronized (this) {
        for (List<HookedClass> versions : gone.classes.values()) {
          for (HookedClass version : versions) {
            release(version);
          }
        }
      }
    }
  }

  private void releaseFailedLoads() {
    IdentityHashMap<Loaders.Entry, Set<String>> defined = new IdentityHashMap<>();
    for (HookedClass version : oldUnconfirmed()) {
      ClassLoader loader = version.loader.get();
      if (loader != null && !defined.containsKey(version.loader)) {
        Set<String> names = new HashSet<>();
        for (Class<?> type : instrumentation.getInitiatedClasses(loader)) {
          names.add(type.getClassLoader() == loader ? type.getName() : "");
        }
        defined.put(version.loader, names);
      }
      settle(version, defined.getOrDefault(version.loader, Set.of()).contains(version.name));
    }
  }

  private synchronized List<HookedClass> oldUnconfirmed() {
    List<HookedClass> old = new ArrayList<>();
    for (HookedClass version : unconfirmed) {
      if (System.nanoTime() - version.createdNanos > LOADING_NANOS) {
        old.add(version);
      }
    }
    return old;
  }

  private synchronized void settle(HookedClass version, boolean isDefined) {
    unconfirmed.remove(version);
    List<HookedClass> versions = version.loader.classes.get(version.name);
    if (!isDefined && versions != null && versions.remove(version)) {
      release(version);
      if (versions.isEmpty()) {
        version.loader.classes.remove(version.name);
      }
    }
  }
}
