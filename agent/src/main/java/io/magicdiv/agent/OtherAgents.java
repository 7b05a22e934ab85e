package io.magicdiv.agent;

import io.magicdiv.agent.live.Listener;
import io.magicdiv.agent.runtime.Loop;
import io.magicdiv.agent.runtime.Slot;
import io.magicdiv.agent.runtime.Witness;
import io.magicdiv.core.hook.LoopWitness;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.formats.LiveState;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Retires the loops whose code another agent changes. A kernel is built from the bytes that this
 * agent saw, and so is right only while the JVM runs those.
 *
 * <p>Agents see a class one after another, and none can be sure to come last. So the JDK's method
 * that calls every Java agent is redefined to show this one their results. A native agent's are out
 * of sight: beside one, a class's loops are retired when it is retransformed, and its pool is
 * checked before they get kernels.
 */
final class OtherAgents extends Witness implements ClassFileTransformer {
  private static final String WITNESS = "io/magicdiv/agent/runtime/Witness";

  private final Instrumentation own;
  private final Listener listener;

  OtherAgents(Instrumentation own, Listener listener) {
    this.own = own;
    this.listener = listener;
  }

  /** Starts to watch, and returns whether that could be done. */
  boolean watch(boolean besideNativeAgent) {
    Class<?> dispatcher = own.getClass();
    try (InputStream in =
        dispatcher
            .getModule()
            .getResourceAsStream(dispatcher.getName().replace('.', '/') + ".class")) {
      byte[] patched = in == null ? null : LoopWitness.patch(in.readAllBytes(), WITNESS);
      if (patched == null) {
        return false;
      }
      install();
      own.redefineClasses(new ClassDefinition(dispatcher, patched));
    } catch (IOException
        | ClassNotFoundException
        | UnmodifiableClassException
        | IllegalArgumentException
        | UnsupportedOperationException e) {
      return false;
    }
    if (besideNativeAgent) {
      own.addTransformer(this, true);
    }
    return true;
  }

  /** If this throws, the JVM ignores the other agent's result, so the loops are still right. */
  @Override
  protected void saw(Object instrumentation, byte[] before, byte[] after) {
    if (instrumentation == own) {
      return;
    }
    List<Loop> loops = loopsIn(before);
    loops.addAll(loopsIn(after));
    Set<Long> untouched = Set.of();
    try {
      untouched =
          !loops.isEmpty() && StackProbe.hasRoom()
              ? LoopWitness.untouchedTickets(before, after)
              : untouched;
    } catch (RuntimeException e) {
      // What cannot be read cannot be vouched for.
    }
    for (Loop loop : loops) {
      if (!untouched.contains(loop.ticket)) {
        retire(loop);
      }
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (redefined != null) {
      retireAll(bytes);
    }
    return null;
  }

  /**
   * Retires the loops of a class that arrives with hooks, since anything may have been done to it.
   */
  void retireAll(byte[] bytes) {
    for (Loop loop : loopsIn(bytes)) {
      retire(loop);
    }
  }

  private void retire(Loop loop) {
    loop.retire();
    listener.settled(loop, LiveState.resting("another agent has changed its method"));
  }

  private static List<Loop> loopsIn(byte[] bytes) {
    List<Loop> loops = new ArrayList<>();
    try {
      for (long ticket : ClassScan.ticketsIn(bytes)) {
        if (Slot.numbered((int) ticket) instanceof Loop loop && loop.ticket == ticket) {
          loops.add(loop);
        }
      }
    } catch (MalformedClassException e) {
      // The JVM will refuse it too.
    }
    return loops;
  }
}
