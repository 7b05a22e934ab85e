package io.magicdiv.core.select;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.lower.MethodEmitter;
import io.magicdiv.core.ssa.Loop;
import io.magicdiv.core.ssa.SsaMethod;
import io.magicdiv.core.strategy.Plan;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.strategy.Proposal;
import io.magicdiv.core.strategy.Reason;
import io.magicdiv.core.strategy.SitePlan;
import io.magicdiv.core.strategy.Strategy;
import io.magicdiv.core.target.Costs;
import io.magicdiv.core.target.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Asks every strategy about every site of a method, and takes the plans that save most as long as
 * they fit.
 */
public final class Selector {
  /** Bounds the work for one method. */
  private static final int MAX_PLANS = 24;

  private static final int STEPS_FOR_PROPOSAL = 300;

  private final List<Plan> plans = new ArrayList<>();
  private final Map<SiteFacts, PlanSummary> summaries = new HashMap<>();
  private final Map<SiteFacts, Reason> reasons = new HashMap<>();

  /**
   * Makes the selection.
   *
   * @param strategies for a site that gets no plan, the reason from the first that gives one is
   *     kept
   */
  public Selector(
      SsaMethod method,
      List<SiteFacts> sites,
      List<Strategy> strategies,
      Allowance allowance,
      Target target,
      boolean checked) {
    Set<SiteFacts> refused = new HashSet<>();
    for (Plan plan : proposals(method, sites, strategies, target)) {
      if (!Collections.disjoint(plan.sites().keySet(), summaries.keySet())) {
        continue;
      }
      plans.add(plan);
      Reason refusal =
          plans.size() > MAX_PLANS || isCrowded(plan)
              ? Reason.METHOD_TOO_LARGE
              : allowance.refusal(plan, MethodEmitter.measure(method, plans, checked));
      if (refusal == null) {
        summaries.putAll(plan.sites());
        continue;
      }
      plans.remove(plans.size() - 1);
      for (SiteFacts site : plan.sites().keySet()) {
        if (refused.add(site)) {
          reasons.put(site, refusal);
        }
      }
    }
  }

  /** Returns the plans, the greatest saving first. */
  private List<Plan> proposals(
      SsaMethod method, List<SiteFacts> sites, List<Strategy> strategies, Target target) {
    List<Plan> proposed = new ArrayList<>();
    Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (SiteFacts site : sites) {
      if (proposed.size() > 2 * MAX_PLANS) {
        reasons.put(site, Reason.METHOD_TOO_LARGE);
        continue;
      }
      // The second of a pair shares the fate of the first.
      for (Strategy strategy : site.followsPartner() ? List.<Strategy>of() : strategies) {
        method.budget().spend(STEPS_FOR_PROPOSAL);
        Proposal proposal = strategy.propose(site);
        if (proposal instanceof Reason reason) {
          reasons.putIfAbsent(site, reason);
        } else if (proposal instanceof Plan plan && seen.add(plan)) {
          int rank = 0;
          while (rank < proposed.size() && proposed.get(rank).saving() >= plan.saving()) {
            rank++;
          }
          proposed.add(rank, plan instanceof SitePlan inPlace ? inPlace.keptScalar(target) : plan);
        }
      }
    }
    return proposed;
  }

  private boolean isCrowded(Plan latest) {
    if (!(latest instanceof SitePlan added) || added.hoist() == null) {
      return false;
    }
    Loop loop = added.hoist().loop();
    Set<Expr> guesses = new HashSet<>();
    for (Plan plan : plans) {
      if (plan instanceof SitePlan other
          && other.hoist() != null
          && (other.hoist().loop().contains(loop.header())
              || loop.contains(other.hoist().loop().header()))) {
        guesses.add(other.hoist().guess());
      }
    }
    return guesses.size() > Costs.HOISTS_IN_NEST;
  }

  public List<Plan> plans() {
    return plans;
  }

  /** Returns how reports show the site's plan, or null if it has none. */
  public @Nullable PlanSummary summary(SiteFacts site) {
    return summaries.get(site);
  }

  /** Returns why a site has no plan. */
  public Reason reason(SiteFacts site) {
    Reason reason =
        reasons.getOrDefault(site, site.followsPartner() ? reasons.get(site.partner()) : null);
    return reason != null
        ? reason
        : site.literalDivisor() != null || site.hasJitConstantDivisor()
            ? Reason.JIT_HANDLES_LITERAL
            : site.loop() == null ? Reason.NOT_IN_LOOP : Reason.COMPUTED_ONCE;
  }
}
