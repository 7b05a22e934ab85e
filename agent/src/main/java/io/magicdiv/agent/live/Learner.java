package io.magicdiv.agent.live;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.hook.MagicDivSite;
import io.magicdiv.formats.LiveState;
import java.lang.invoke.MethodHandles;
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

    void failed(Throwable failure);
  }

  /**
   * Whether sites learn from their first execution, wait for their target, and check its results.
   */
  final boolean eager;

  private final Listener listener;
  private final Object lock = new Object();
  private final PriorityQueue<Stage> pausing = new PriorityQueue<>();
  private MethodHandles.@Nullable Lookup hook;
  private @Nullable Targets targets;
  private @Nullable Stage requests;

  public Learner(boolean eager, Listener listener) {
    this.eager = eager;
    this.listener = listener;
  }

  /**
   * Takes over the hook, and starts the thread where the program's own count of threads does not
   * see it.
   */
  public void start() {
    hook = MagicDivSite.install(this);
    new LiveSite(0, this).rehearse();
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread thread = new Thread(root, this, "magicdiv", 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    thread.start();
  }

  @Override
  public MagicDivSite apply(Integer code, @Nullable String key) {
    return new LiveSite(code, this);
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
    while (stage.site.isIn(stage) && System.nanoTime() - start < PATIENCE_NANOS) {
      Thread.yield();
    }
  }

  void settled(int code, Stage stage, long pauseMillis, LiveState state) {
    if (pauseMillis > 0) {
      stage.dueNanos = System.nanoTime() + pauseMillis * 1_000_000;
      pausing.add(stage);
    }
    listener.settled(code >>> 4, state);
  }

  @Override
  public void run() {
    while (true) {
      try {
        advance(next());
      } catch (InterruptedException | OutOfMemoryError e) {
        // A program may interrupt every thread that it finds, and may recover from a full heap.
      }
    }
  }

  private void advance(Stage stage) {
    try {
      if (targets == null) {
        targets = new Targets(requireNonNull(hook), eager);
      }
      stage.site.advance(stage, targets);
    } catch (Throwable e) {
      stage.site.abandon(e.toString());
      listener.failed(e);
    }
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
