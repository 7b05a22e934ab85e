package io.magicdiv.agent;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.jdk.SharedSecrets;
import io.magicdiv.agent.live.Listener;
import io.magicdiv.agent.live.LiveLoop;
import io.magicdiv.agent.live.Origin;
import io.magicdiv.agent.live.Workshop;
import io.magicdiv.agent.runtime.Site;
import io.magicdiv.agent.runtime.Slot;
import io.magicdiv.core.DeferredKernel;
import io.magicdiv.core.Host;
import io.magicdiv.core.hook.SiteCode;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.formats.LiveState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One version of a class, with the sites and loops that it was given. */
final class HookedClass implements Host, Origin {
  /** What each takes of the heap, with its call site's context, while it is not hot. */
  private static final int SITE_BYTES = 250;

  private static final int LOOP_BYTES = 900;
  private static final int CLASS_BYTES = 400;

  final Loaders.Entry loader;
  final String name;
  final List<Slot> slots = new ArrayList<>(2);
  final long createdNanos = System.nanoTime();
  private final Registry registry;
  private final boolean allowsLiveSites;

  /** What its loops will keep alive, until the first is added. */
  private int classFileBytes;

  /** What it has been charged. */
  long heapBytes;

  /**
   * The size of the pool that it left the agent with, if a native agent might change it; else 0.
   */
  int poolSize;

  /** In check mode, the name of each site's operation. */
  private final @Nullable Map<Integer, String> operations;

  HookedClass(
      Registry registry,
      Loaders.Entry loader,
      String name,
      int classFileBytes,
      AgentOptions options) {
    this.registry = registry;
    this.loader = loader;
    this.name = name;
    this.classFileBytes = classFileBytes;
    this.allowsLiveSites = options.live();
    this.operations = options.check() ? new HashMap<>() : null;
  }

  @Override
  public String hook() {
    return ClassScan.HOOK;
  }

  @Override
  public boolean allowsLiveSites() {
    return allowsLiveSites;
  }

  @Override
  public boolean resolves(String internalName) {
    return loader.resolves(internalName);
  }

  @Override
  public int newSite(SiteCode code, DivisionKind operation, long loop) {
    int number = registry.reserve(this, SITE_BYTES + (slots.isEmpty() ? CLASS_BYTES : 0));
    if (number >= 0) {
      Site site = new Site(code.numbered(number).bits());
      site.origin = this;
      if (loop != 0
          && requireNonNull(Slot.numbered(numberOf(loop))).attachment
              instanceof LiveLoop enclosing) {
        enclosing.add(site);
      }
      if (operations != null) {
        operations.put(number, operation.name());
      }
      registry.register(this, site);
    }
    return number;
  }

  @Override
  public long newLoop(DeferredKernel kernel) {
    int number =
        registry.reserve(this, LOOP_BYTES + classFileBytes + (slots.isEmpty() ? CLASS_BYTES : 0));
    if (number < 0) {
      return 0;
    }
    classFileBytes = 0;
    long ticket = registry.ticket(number);
    registry.register(this, new LiveLoop(ticket, kernel, this).loop());
    return ticket;
  }

  @Override
  public int numberOf(long ticket) {
    return (int) ticket & Slot.CAPACITY - 1;
  }

  /**
   * Check mode: gives each site and loop all its candidates now, so that none has to wait for them.
   */
  void check(Workshop workshop, Listener listener) {
    for (Slot slot : slots) {
      slot.rest();
      if (slot instanceof Site site) {
        site.setForm(
            workshop.checked(
                new SiteCode(site.code),
                requireNonNull(requireNonNull(operations).get(site.number))));
        listener.settled(site, LiveState.CHECKED);
      } else if (slot.attachment instanceof LiveLoop loop && poolSize == 0) {
        loop.check(workshop, listener);
      }
    }
  }

  /** What a native agent adds to a class, it adds to the pool too. */
  @Override
  public boolean isAsWritten() {
    try {
      return poolSize == 0
          || SharedSecrets.getJavaLangAccess()
                  .getConstantPool(Class.forName(name, false, loader.get()))
                  .getSize()
              == poolSize;
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }
}
