package io.magicdiv.agent.live;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.hook.MagicDivLoop;
import io.magicdiv.agent.hook.MagicDivSite;
import io.magicdiv.core.DeferredKernel;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.target.Target;
import io.magicdiv.formats.LiveState;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Makes live sites, and runs the thread that takes each from one stage to the next. */
public final class Learner
    implements BiFunction<Integer, @Nullable String, MagicDivSite>, Runnable {
  /** How long an eager site waits for its target. It may hold a lock that the learner needs. */
  private static final long PATIENCE_NANOS = 2_000_000_000;

  /** Hears of each choice, on the learner's thread. */
  public interface Listener {
    void settled(int siteNumber, LiveState state);

    /** Gives the plan for each division of a loop, in code order. */
    void built(int loopNumber, List<@Nullable PlanSummary> plans);

    void failed(Throwable failure);
  }

  /**
   * Whether sites learn from their first execution, wait for their target, and check its results.
   */
  final boolean eager;

  private final Target jvm;
  private final Listener listener;
  private final Map<Integer, DeferredKernel> loops;
  private final Object lock = new Object();
  private final PriorityQueue<Stage> pausing = new PriorityQueue<>();
  private MethodHandles.@Nullable Lookup hook;
  private @Nullable Targets targets;
  private @Nullable Stage requests;

  /** Creates a learner, which finds the outlined loops by their numbers in {@code loops}. */
  public Learner(Target jvm, boolean eager, Map<Integer, DeferredKernel> loops, Listener listener) {
    this.jvm = jvm;
    this.loops = loops;
    this.eager = eager;
    this.listener = listener;
  }

  /** Takes over the hook, and starts the thread. */
  public void start() {
    hook = MagicDivSite.install(this);
    // A first use near the end of a stack could leave a class unusable.

    new LiveSite(0, this).rehearse();
    MagicDivLoop.named(Long.MIN_VALUE).enter(null, loops, 0, 0, 0, 0, 0, 0);
    Daemon.start("magicdiv", this);
  }

  @Override
  public MagicDivSite apply(Integer code, @Nullable String key) {
    return code < 0
        ? new KernelSite(code, this, loops.get(MagicDivSite.number(code)))
        : new LiveSite(code, this);
  }

  /** The list is linked by hand, so that running out of stack here cannot leave it half changed. */
  void request(Stage stage) {
    synchronized (lock) {
      if (!stage.requested) {
        lock.notifyAll();
        stage.nextRequested = requests;
        requests = stage;
        stage.requested = true;
      }
    }
    if (eager) {
      awaitEnd(stage);
    }
  }

  /** Parking or sleeping would take the thread's permit or its interrupt. */
  @SuppressWarnings("ThreadPriorityCheck")
  private static void awaitEnd(Stage stage) {
    long start = System.nanoTime();
    while (stage.site.stage == stage && System.nanoTime() - start < PATIENCE_NANOS) {
      Thread.yield();
    }
  }

  void settled(int number, Stage stage, long pauseMillis, LiveState state) {
    if (pauseMillis > 0) {
      endAfter(stage, pauseMillis);
    }
    listener.settled(number, state);
  }

  /** Ends the stage after this long, unless it has ended by then. */
  void endAfter(Stage stage, long millis) {
    stage.dueNanos = System.nanoTime() + millis * 1_000_000;
    pausing.add(stage);
  }

  void built(int number, List<@Nullable PlanSummary> plans) {
    listener.built(number, plans);
  }

  MethodHandles.Lookup hook() {
    return requireNonNull(hook);
  }

  Targets targets() throws ReflectiveOperationException {
    if (targets == null) {
      targets = new Targets(hook(), jvm, eager);
    }
    return targets;
  }

  @Override
  public void run() {
    Pauses whileHeapIsFull = new Pauses();
    Stage due = null;
    while (true) {
      try {
        if (due == null) {
          due = next();
        } else {
          Thread.sleep(whileHeapIsFull.next());
        }
        if (advance(due)) {
          due = null;
          whileHeapIsFull.reset();
        }
      } catch (Throwable e) {
        // A program may interrupt or stop every thread that it finds. The stage is tried again.
      }
    }
  }

  /** Returns false if the heap is full, which the program may recover from. */
  private boolean advance(Stage stage) {
    try {
      if (stage.site.stage == stage) {
        stage.site.advance(stage);
      }
    } catch (OutOfMemoryError e) {
      if (stage.site.stage == stage) {
        stage.site.stopWatching();
      }
      return false;
    } catch (Throwable e) {
      stage.site.rest(0, e.toString());
      listener.failed(e);
    }
    return true;
  }

  private Stage next() throws InterruptedException {
    synchronized (lock) {
      while (requests == null) {
        Stage first = pausing.peek();
        long wait = first == null ? Long.MAX_VALUE : first.dueNanos - System.nanoTime();
        if (wait <= 0) {
          return pausing.remove();
        }
        lock.wait(wait / 1_000_000 + 1);
      }
      Stage requested = requests;
      requests = requested.nextRequested;
      requested.nextRequested = null;
      return requested;
    }
  }
}
