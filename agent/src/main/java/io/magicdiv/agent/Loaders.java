package io.magicdiv.agent;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.hook.MagicDivSite;
import io.magicdiv.core.DeferredKernel;
import io.magicdiv.core.Host;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What the agent knows of each class loader, without keeping any alive. */
final class Loaders {
  /** The outlined loops of the loaders that are alive, by their numbers. */
  final Map<Integer, DeferredKernel> loops = new ConcurrentHashMap<>();

  private final boolean allowsLiveSites;
  private final ClassLoader own = Loaders.class.getClassLoader();
  private final ReferenceQueue<ClassLoader> collected = new ReferenceQueue<>();

  /** By identity hash: a loader's own hashCode and equals are the program's code. */
  private final Map<Integer, List<Entry>> entries = new HashMap<>();

  /** The first block stays unused, for the rehearsal. */
  private final BitSet usedBlocks = BitSet.valueOf(new long[] {1});

  Loaders(boolean allowsLiveSites) {
    this.allowsLiveSites = allowsLiveSites;
  }

  synchronized Host hostFor(ClassLoader loader) {
    for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
      forget((Entry) gone);
    }
    int hash = System.identityHashCode(loader);
    entries.putIfAbsent(hash, new ArrayList<>(1));
    List<Entry> alike = requireNonNull(entries.get(hash));
    for (Entry entry : alike) {
      if (entry.refersTo(loader)) {
        return new LoaderHost(loader, entry);
      }
    }
    Entry entry = new Entry(loader, hash, collected);
    alike.add(entry);
    return new LoaderHost(loader, entry);
  }

  private void forget(Entry entry) {
    List<Entry> alike = requireNonNull(entries.get(entry.hash));
    alike.remove(entry);
    if (alike.isEmpty()) {
      entries.remove(entry.hash);
    }
    for (int block : entry.blocks) {
      MagicDivSite.release(block);
      for (int slot = 0; slot < MagicDivSite.BLOCK_SIZE; slot++) {
        loops.remove(block * MagicDivSite.BLOCK_SIZE + slot);
      }
      usedBlocks.clear(block);
    }
  }

  private synchronized int newSite(Entry entry) {
    if (entry.nextSite % MagicDivSite.BLOCK_SIZE == 0) {
      int block = usedBlocks.nextClearBit(0);
      if (block >= MagicDivSite.BLOCKS) {
        return -1;
      }
      usedBlocks.set(block);
      entry.blocks.add(block);
      entry.nextSite = block * MagicDivSite.BLOCK_SIZE;
    }
    return entry.nextSite++;
  }

  /**
   * A phantom reference is queued only when not even a finaliser can run the loader's code again.
   */
  private static final class Entry extends PhantomReference<ClassLoader> {
    final int hash;
    final List<Integer> blocks = new ArrayList<>(1);
    final Map<String, Boolean> resolved = new ConcurrentHashMap<>(2);
    int nextSite;

    Entry(ClassLoader loader, int hash, ReferenceQueue<ClassLoader> queue) {
      super(loader, queue);
      this.hash = hash;
    }
  }

  private final class LoaderHost implements Host {
    private final ClassLoader loader;
    private final Entry entry;

    LoaderHost(ClassLoader loader, Entry entry) {
      this.loader = loader;
      this.entry = entry;
    }

    /**
     * The JVM remembers a class that it got, so the loader is asked no more often than the new code
     * would ask it.
     */
    @Override
    public boolean resolves(String internalName) {
      Boolean known = loader == own ? Boolean.TRUE : entry.resolved.get(internalName);
      if (known == null) {
        try {
          known =
              Class.forName(internalName.replace('/', '.'), false, loader).getClassLoader() == null;
        } catch (Exception | LinkageError | AssertionError e) {
          known = false;
        }
        entry.resolved.put(internalName, known);
      }
      return known;
    }

    @Override
    public String siteHook() {
      return HookDefiner.SITE_HOOK;
    }

    @Override
    public String loopHook() {
      return HookDefiner.LOOP_HOOK;
    }

    @Override
    public boolean allowsLiveSites() {
      return allowsLiveSites;
    }

    @Override
    public int newLoop(DeferredKernel kernel) {
      int number = newSite();
      if (number >= 0) {
        loops.put(number, kernel);
      }
      return number;
    }

    @Override
    public int newSite() {
      return Loaders.this.newSite(entry);
    }
  }
}
