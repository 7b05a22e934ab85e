package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operands;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.hook.SiteCode;
import io.magicdiv.core.kernel.Strips;
import io.magicdiv.core.lower.KernelBase;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.strategy.PlanSummary;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * Stands in for the agent's hooks, on one thread. A loop gets its last candidate on its first
 * entry.
 */
public final class TestHooks {
  static final KernelBase BASE =
      new KernelBase(Type.getInternalName(Base.class), Type.getInternalName(Workspace.class));

  private static final List<DeferredKernel> DEFERRED = new ArrayList<>();
  private static final Map<Long, List<Base>> KERNELS = new HashMap<>();
  private static final Workspace WORKSPACE = new Workspace();
  private static final List<PlanSummary> PLANS = new ArrayList<>();
  private static long useful;
  private static int lastResult;

  private TestHooks() {}

  /** The only one. */
  public static final class Workspace {
    public final int[][] ints = new int[Strips.BUFFERS][Strips.LENGTH];
    public final long[][] longs = new long[Strips.BUFFERS][Strips.LENGTH];
    public int busy;

    public static int acquire() {
      assertThat(WORKSPACE.busy++).isZero();
      return 1;
    }

    public static Workspace numbered(int number) {
      return WORKSPACE;
    }
  }

  /** What kernels extend. */
  public abstract static class Base {
    public static final Base NONE = null;

    public static void startPass(Base none) {}

    public abstract int enter(
        Object a0,
        Object a1,
        Object a2,
        Object a3,
        Object a4,
        int i0,
        int i1,
        int i2,
        int i3,
        int i4,
        int i5,
        int i6,
        long l0,
        long l1,
        long l2);
  }

  static {
    Arrays.setAll(WORKSPACE.ints[0], index -> index);
  }

  /** Returns the loop's ticket. */
  static long register(DeferredKernel kernel) {
    DEFERRED.add(kernel);
    return DEFERRED.size();
  }

  static DeferredKernel deferred(int number) {
    return DEFERRED.get(number);
  }

  /** Forgets all loops, and returns the plans of the kernels that were built. */
  public static List<PlanSummary> reset() {
    assertThat(WORKSPACE.busy).as("the workspace was not released").isZero();
    List<PlanSummary> plans = List.copyOf(PLANS);
    DEFERRED.clear();
    KERNELS.clear();
    PLANS.clear();
    return plans;
  }

  /** Returns what the latest kernel added to its loop's counter, if that is all that it carries. */
  static int lastResult() {
    return lastResult;
  }

  /** Returns how often a kernel has run any trips. */
  public static long usefulCalls() {
    return useful;
  }

  public static int enter(
      Object a0, Object a1, int i0, int i1, int i2, int i3, long l0, Class<?> owner, long ticket) {
    return enter(a0, a1, null, null, null, i0, i1, i2, i3, 0, 0, 0, l0, 0, 0, owner, ticket);
  }

  public static int enter(
      Object a0,
      Object a1,
      Object a2,
      Object a3,
      Object a4,
      int i0,
      int i1,
      int i2,
      int i3,
      int i4,
      int i5,
      int i6,
      long l0,
      long l1,
      long l2,
      Class<?> owner,
      long ticket) {
    long[] seen =
        LongStream.concat(
                Stream.of(a0, a1, a2, a3, a4)
                    .mapToLong(
                        array ->
                            array == null || !array.getClass().isArray()
                                ? 0
                                : Array.getLength(array)),
                LongStream.of(i0, i1, i2, i3, i4, i5, i6, l0, l1, l2))
            .toArray();
    lastResult = 0;
    for (Base kernel :
        KERNELS.computeIfAbsent(ticket, key -> build(deferred((int) ticket - 1), seen))) {
      lastResult =
          lastResult != 0
              ? lastResult
              : kernel.enter(a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2);
    }
    useful += lastResult == 0 ? 0 : 1;
    return lastResult;
  }

  public static Object carry(
      Object a0, Object a1, int i0, int i1, int i2, int i3, long l0, Class<?> owner, long ticket) {
    return enter(a0, a1, i0, i1, i2, i3, l0, owner, ticket) == 0 ? null : WORKSPACE;
  }

  public static Object carry(
      Object a0,
      Object a1,
      Object a2,
      Object a3,
      Object a4,
      int i0,
      int i1,
      int i2,
      int i3,
      int i4,
      int i5,
      int i6,
      long l0,
      long l1,
      long l2,
      Class<?> owner,
      long ticket) {
    return enter(a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2, owner, ticket) == 0
        ? null
        : WORKSPACE;
  }

  private static List<Base> build(DeferredKernel deferred, long[] seen) {
    try {
      List<Base> kernels = new ArrayList<>();
      if (deferred.build(BASE, seen, true) instanceof DeferredKernel.Built built) {
        DeferredKernel.Candidate last = built.candidates().get(built.candidates().size() - 1);
        last.plans().stream().filter(Objects::nonNull).forEach(PLANS::add);
        for (byte[] classFile : last.classFiles()) {
          kernels.add(Fixture.instance(Base.class, classFile));
        }
      }
      return kernels;
    } catch (MalformedClassException | RuntimeException e) {
      throw new AssertionError(e);
    }
  }

  public static long result(Object results, int index) {
    return results == null ? 0 : WORKSPACE.longs[0][index];
  }

  public static void release(Object results) {
    WORKSPACE.busy = 0;
  }

  public static int divide(int x, int d, int code) {
    return (int) divide((long) x, (long) d, code);
  }

  public static long divide(long x, int d, int code) {
    return divide(x, (long) d, code);
  }

  public static int narrowed(long x, int d, int code) {
    return (int) divide(x, (long) d, code);
  }

  public static long widened(int x, int d, int code) {
    return divide(x, d, code);
  }

  /**
   * For zero it throws as the operation would, and hides its own frames as the JVM does the hook's.
   */
  public static long divide(long x, long d, int code) {
    Division division = new SiteCode(code).division();
    if (d == 0) {
      try {
        return byZero(x, 0, code);
      } catch (ArithmeticException e) {
        e.setStackTrace(
            Stream.of(e.getStackTrace())
                .filter(frame -> !frame.getClassName().equals(TestHooks.class.getName()))
                .toArray(StackTraceElement[]::new));
        throw e;
      }
    }
    return new SiteCode(code).remainder()
        ? Operands.remainder(division.rounding(), division.type(), x, d)
        : Operands.quotient(division.rounding(), division.type(), x, d);
  }

  private static long byZero(long x, int zero, int code) {
    Division division = new SiteCode(code).division();
    boolean remainder = new SiteCode(code).remainder();
    Class<?> type = division.type() == NumberType.INT ? int.class : long.class;
    String name =
        switch (division.rounding()) {
          case TRUNCATE -> throw new ArithmeticException("/ by zero");
          case FLOOR -> remainder ? "floorMod" : "floorDiv";
          case CEILING -> remainder ? "ceilMod" : "ceilDiv";
          case UNSIGNED -> remainder ? "remainderUnsigned" : "divideUnsigned";
        };
    Class<?> owner =
        division.rounding() == Rounding.UNSIGNED
            ? type == int.class ? Integer.class : Long.class
            : (code & 32) == 0 ? Math.class : StrictMath.class;
    Class<?> divisor = (code & 16) == 0 ? type : int.class;
    try {
      return (long)
          MethodHandles.lookup()
              .unreflect(owner.getMethod(name, type, divisor))
              .invoke((int) x, zero);
    } catch (ArithmeticException e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }
}
