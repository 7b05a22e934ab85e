package io.magicdiv.agent.live;

import io.magicdiv.agent.race.Clock;
import io.magicdiv.agent.race.Referee;
import io.magicdiv.agent.race.Track;
import io.magicdiv.agent.runtime.Turn;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The running JVM's clocks, and the turn that its racing code reads. */
final class JvmClock implements Clock, Track {
  private final @Nullable ThreadMXBean threads;
  private final @Nullable CompilationMXBean jit;

  /** A run-time image may lack the management API. Wall time then stands in for processor time. */
  JvmClock() {
    boolean managed = ModuleLayer.boot().findModule("java.management").isPresent();
    threads = managed ? ManagementFactory.getThreadMXBean() : null;
    jit = managed ? ManagementFactory.getCompilationMXBean() : null;
  }

  @Override
  public long now() {
    return System.nanoTime();
  }

  @Override
  public long busy(long thread) {
    return threads != null
            && threads.isThreadCpuTimeSupported()
            && threads.isThreadCpuTimeEnabled()
            && thread > 0
        ? threads.getThreadCpuTime(thread)
        : now() & Long.MAX_VALUE;
  }

  @Override
  public long compiled() {
    return jit != null && jit.isCompilationTimeMonitoringSupported()
        ? 1_000_000 * jit.getTotalCompilationTime()
        : 0;
  }

  @Override
  public void pause(long nanos) {
    // A program may interrupt every thread that it finds, and parking would then never wait.
    Thread.interrupted();
    if (nanos == Referee.NEVER) {
      LockSupport.park();
    } else {
      LockSupport.parkNanos(nanos);
    }
  }

  @Override
  public void open(long thread, int arm) {
    Turn.give(thread, arm);
  }

  @Override
  public void close() {
    Turn.end();
  }
}
