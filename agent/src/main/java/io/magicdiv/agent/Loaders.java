package io.magicdiv.agent;

import static java.util.Objects.requireNonNull;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the agent knows of each class loader, without keeping any alive. */
final class Loaders {
  private final ReferenceQueue<ClassLoader> collected = new ReferenceQueue<>();

  /** By identity hash: a loader's own hashCode and equals are the program's code. */
  private final Map<Integer, List<Entry>> entries = new HashMap<>();

  /** One loader. A class that a finaliser brings back afterwards runs as written. */
  static final class Entry extends WeakReference<ClassLoader> {
    /** The hooked versions of each class, the latest last. The {@link Registry} guards it. */
    final Map<String, List<HookedClass>> classes = new HashMap<>(2);

    private final int hash;
    private final Map<String, Boolean> resolved = new ConcurrentHashMap<>(2);

    private Entry(ClassLoader loader, int hash, ReferenceQueue<ClassLoader> queue) {
      super(loader, queue);
      this.hash = hash;
    }

    /**
     * Returns whether the loader gives the JDK's class for a name. The JVM remembers a class that
     * it got, so the new code will not ask the loader again.
     */
    boolean resolves(String internalName) {
      Boolean known = resolved.get(internalName);
      if (known == null) {
        try {
          known =
              Class.forName(internalName.replace('/', '.'), false, get()).getClassLoader() == null;
        } catch (Exception | LinkageError | AssertionError e) {
          known = false;
        }
        resolved.put(internalName, known);
      }
      return known;
    }
  }

  synchronized Entry entryFor(ClassLoader loader) {
    int hash = System.identityHashCode(loader);
    entries.putIfAbsent(hash, new ArrayList<>(1));
    List<Entry> alike = requireNonNull(entries.get(hash));
    for (Entry entry : alike) {
      if (entry.refersTo(loader)) {
        return entry;
      }
    }
    Entry entry = new Entry(loader, hash, collected);
    alike.add(entry);
    return entry;
  }

  /** Forgets a loader that has been collected, and returns its entry; or null if there is none. */
  @Nullable Entry takeCollected() {
    Entry entry = (Entry) collected.poll();
    if (entry != null) {
      synchronized (this) {
        List<Entry> alike = requireNonNull(entries.get(entry.hash));
        alike.remove(entry);
        if (alike.isEmpty()) {
          entries.remove(entry.hash);
        }
      }
    }
    return entry;
  }
}
