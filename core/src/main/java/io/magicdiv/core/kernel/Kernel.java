package io.magicdiv.core.kernel;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.loop.Invariant;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.sequence.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs the first trips of a loop exactly as the loop would, and leaves the rest to the loop itself:
 * at least the last trip, and everything from any trip that would throw. It may do nothing.
 *
 * @param entryTests the cheap tests, in order, that the loop is long and its divisors suit
 * @param tests the further tests, in order, of bounds and overlap
 * @param invariants the inputs of the tests and the passes that no trip changes
 * @param trip one trip with its sequences, before it is laid out and shaped for C2
 * @param pass the one loop that runs all the trips, or null if they run in strips
 * @param vectorSites the divisions that are meant to run in vectors
 */
public record Kernel(
    LoopModel model,
    List<Condition> entryTests,
    List<Condition> tests,
    Map<Expr, Invariant> invariants,
    Pass trip,
    @Nullable Pass pass,
    @Nullable Strips strips,
    Map<SiteFacts, Sequence> sequences,
    Set<SiteFacts> vectorSites) {
  /** How many trips the kernel is to run. */
  public static final Expr TRIPS = Expr.input("trips", NumberType.INT);

  /**
   * Zero, though the JIT cannot tell. Adding it keeps a multiplier from being turned into shifts.
   */
  public static final Expr HIDDEN_ZERO = Expr.input("zero", NumberType.INT);

  /** Is 1 on a JVM from release 20 on, and else 0. */
  public static final Expr IS_RECENT_JVM = Expr.input("recent", NumberType.INT);

  public boolean isVector() {
    return !vectorSites.isEmpty();
  }

  /** Returns the kernel with one more test, which comes after the others of its entry. */
  public Kernel onlyIf(Condition test) {
    List<Condition> more = new ArrayList<>(entryTests);
    more.add(test);
    return new Kernel(model, more, tests, invariants, trip, pass, strips, sequences, vectorSites);
  }
}
