package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.Operands;
import io.magicdiv.core.lower.SiteCode;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.strategy.Strips;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Stands in for the agent's hooks, on one thread. A loop gets its kernel on its first entry. */
public abstract class TestHooks {
  private static final Map<Integer, DeferredKernel> DEFERRED = new HashMap<>();
  private static final Map<Integer, Optional<TestHooks>> KERNELS = new HashMap<>();
  private static final Workspace WORKSPACE = new Workspace();
  private static final List<PlanSummary> PLANS = new ArrayList<>();

  private static long useful;
  private static int lastResult;

  /** The only one. */
  public static final class Workspace {
    public final int[][] ints = new int[Strips.BUFFERS][Strips.LENGTH];
    public final long[][] longs = new long[Strips.BUFFERS][Strips.LENGTH];
    public int busy;
  }

  static {
    Arrays.setAll(WORKSPACE.ints[0], index -> index);
  }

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

  public int enter(Object a0, Object a1, int i0, int i1, int i2, int i3, long l0, long l1) {
    return enter(a0, a1, null, null, null, i0, i1, i2, i3, 0, 0, 0, l0, l1, 0);
  }

  static int register(DeferredKernel kernel) {
    DEFERRED.put(DEFERRED.size(), kernel);
    return DEFERRED.size() - 1;
  }

  static DeferredKernel deferred(int number) {
    return DEFERRED.get(number);
  }

  /** Forgets all loops, and returns the plans of the kernels that were built. */
  public static List<PlanSummary> reset() {
    assertThat(WORKSPACE.busy).as("the workspace was not released").isZero();
    List<PlanSummary> plans = List.copyOf(PLANS);
    Stream.of(DEFERRED, KERNELS).forEach(Map::clear);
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

  public static TestHooks named(long name) {
    int number = ((int) (name >> 32) & Integer.MAX_VALUE) >>> 4;
    assertThat((int) name).isEqualTo(DEFERRED.get(number).fingerprint());
    return new Loop(number);
  }

  private static final class Loop extends TestHooks {
    private final int number;

    Loop(int number) {
      this.number = number;
    }

    @Override
    public int enter(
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
        long l2) {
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
      int result =
          KERNELS
              .computeIfAbsent(number, key -> build(DEFERRED.get(key), seen))
              .map(
                  kernel ->
                      kernel.enter(a0, a1, a2, a3, a4, i0, i1, i2, i3, i4, i5, i6, l0, l1, l2))
              .orElse(0);
      useful += result == 0 ? 0 : 1;
      lastResult = result;
      return result;
    }
  }

  private static Optional<TestHooks> build(DeferredKernel deferred, long[] seen) {
    try {
      if (!(deferred.build(seen, true) instanceof DeferredKernel.Built built)) {
        return Optional.empty();
      }
      built.plans().stream().filter(Objects::nonNull).forEach(PLANS::add);
      return Optional.of(
          (TestHooks)
              Fixture.load(
                      Map.of(),
                      TestHooks.class.getName() + "$Kernel",
                      Fixture.runnable(built.classFile()))
                  .getConstructor()
                  .newInstance());
    } catch (MalformedClassException | ReflectiveOperationException | RuntimeException e) {
      throw new AssertionError(e);
    }
  }

  public static int acquire() {
    assertThat(WORKSPACE.busy++).isZero();
    return 1;
  }

  public static Workspace workspace(int number) {
    return WORKSPACE;
  }

  public static long result(int workspace, int index) {
    return workspace == 0 ? 0 : WORKSPACE.longs[0][index];
  }

  public static void release(int workspace) {
    WORKSPACE.busy = 0;
  }

  public static long divide(int x, int d, int code) {
    return divide((long) x, (long) d, code);
  }

  public static long divide(long x, long d, int code) {
    Division division = new SiteCode(code).division();
    return new SiteCode(code).remainder()
        ? Operands.remainder(division.rounding(), division.type(), x, d)
        : Operands.quotient(division.rounding(), division.type(), x, d);
  }
}
