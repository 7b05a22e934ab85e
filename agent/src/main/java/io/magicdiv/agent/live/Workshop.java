package io.magicdiv.agent.live;

import static java.util.Objects.requireNonNull;

import io.magicdiv.agent.jdk.Unsafe;
import io.magicdiv.agent.runtime.Checked;
import io.magicdiv.agent.runtime.Divider;
import io.magicdiv.agent.runtime.Form;
import io.magicdiv.agent.runtime.Gate;
import io.magicdiv.agent.runtime.Kernel;
import io.magicdiv.agent.runtime.Scalar;
import io.magicdiv.agent.runtime.Workspace;
import io.magicdiv.core.DeferredKernel;
import io.magicdiv.core.SiteSequence;
import io.magicdiv.core.hook.SiteCode;
import io.magicdiv.core.kernel.Strips;
import io.magicdiv.core.lower.KernelBase;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.target.Target;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns the core's class files into dividers and kernels. Threads may share it. */
public final class Workshop {
  private static final String DIVIDER = internalName(Divider.class);
  private static final KernelBase KERNEL =
      new KernelBase(internalName(Kernel.class), internalName(Workspace.class));
  private static final long WORKSPACE_BYTES = 12L * Strips.BUFFERS * Strips.LENGTH;

  private final Target jvm;

  /** There are under a hundred, however many sites share them. */
  private final Map<String, Divider> dividers = new ConcurrentHashMap<>();

  public Workshop(Target jvm) {
    this.jvm = jvm;
  }

  private static String internalName(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  Target jvm() {
    return jvm;
  }

  Divider divider(SiteSequence sequence) {
    if (!dividers.containsKey(sequence.id())) {
      dividers.putIfAbsent(sequence.id(), (Divider) instance(sequence.write(DIVIDER)));
    }
    return requireNonNull(dividers.get(sequence.id()));
  }

  /** Returns the form with a test that keeps C2 from vectorising its loop. */
  Form scalar(Form form, boolean guardsConstants) {
    if (!dividers.containsKey("")) {
      dividers.putIfAbsent("", (Divider) instance(SiteSequence.writeGuard(DIVIDER)));
    }
    return new Scalar(form, requireNonNull(dividers.get("")), guardsConstants);
  }

  /** Returns a site's form for check mode. */
  public Form checked(SiteCode code, String operation) {
    List<Divider> forAny = new ArrayList<>();
    List<Divider> forNonNegatives = new ArrayList<>();
    for (SiteSequence sequence : SiteSequence.all(code, jvm)) {
      (sequence.takesNegatives() ? forAny : forNonNegatives).add(divider(sequence));
    }
    return new Checked(
        forAny.toArray(new Divider[0]), forNonNegatives.toArray(new Divider[0]), operation);
  }

  DeferredKernel.Result build(DeferredKernel loop, long @Nullable [] seen, boolean divisorsVary) {
    try {
      return loop.build(KERNEL, seen, divisorsVary);
    } catch (MalformedClassException e) {
      return new DeferredKernel.Refusal(String.valueOf(e.getMessage()));
    }
  }

  /** Returns a kernel for each candidate. Their classes are unloaded once nothing uses them. */
  Kernel[] kernels(DeferredKernel.Built built) {
    IdentityHashMap<byte[], Kernel> defined = new IdentityHashMap<>();
    Kernel[] kernels = new Kernel[built.candidates().size()];
    for (int index = 0; index < kernels.length; index++) {
      DeferredKernel.Candidate candidate = built.candidates().get(index);
      if (candidate.needsWorkspace()) {
        provideWorkspaces();
      }
      for (byte[] classFile : candidate.classFiles()) {
        if (!defined.containsKey(classFile)) {
          defined.put(classFile, (Kernel) instance(classFile));
        }
        Kernel kernel = requireNonNull(defined.get(classFile));
        kernels[index] = kernels[index] == null ? kernel : kernels[index].orElse(kernel);
      }
    }
    return kernels;
  }

  private static void provideWorkspaces() {
    Runtime machine = Runtime.getRuntime();
    long affordable = 1 + machine.maxMemory() / 100 / WORKSPACE_BYTES;
    Workspace.provide(
        (int) Math.min(2L * machine.availableProcessors(), affordable),
        Strips.BUFFERS,
        Strips.LENGTH);
  }

  private static Object instance(byte[] classFile) {
    try {
      return Unsafe.getUnsafe()
          .allocateInstance(Gate.lookup().defineHiddenClass(classFile, true).lookupClass());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot define a class of the agent's", e);
    }
  }
}
