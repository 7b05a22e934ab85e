package io.magicdiv.core.strategy;

import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.loop.Invariant;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.SiteFacts;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs the first trips of a loop exactly as the loop would, and leaves the rest to the loop itself:
 * at least the last trip, and everything from any trip that would throw. It may do nothing.
 *
 * @param minTrips the fewest trips that it is worth running for
 * @param entryTests the cheap tests, in order, that the loop is long and its divisors suit
 * @param tests the further tests, in order, of bounds and overlap
 * @param invariants the inputs of the tests and the passes that no trip changes
 * @param pass the one loop that runs all the trips, or null if they run in strips
 * @param rivals what it has to beat to show that C2 has vectorised it
 */
public record Kernel(
    LoopModel model,
    int minTrips,
    List<Condition> entryTests,
    List<Condition> tests,
    Map<Expr, Invariant> invariants,
    @Nullable Pass pass,
    @Nullable Strips strips,
    Map<SiteFacts, PlanSummary> sites,
    double saving,
    Rivals rivals)
    implements Plan {
  /** How many trips the kernel is to run. */
  public static final Expr TRIPS = Expr.input("trips", NumberType.INT);

  /**
   * Zero, though the JIT cannot tell. Adding it keeps a multiplier from being turned into shifts.
   */
  public static final Expr HIDDEN_ZERO = Expr.input("zero", NumberType.INT);

  /** Is 1 on a JVM from release 20 on, and else 0. */
  public static final Expr IS_RECENT_JVM = Expr.input("recent", NumberType.INT);
}
