package io.magicdiv.core.strategy;

import io.magicdiv.core.c2.ScalarGuard;
import io.magicdiv.core.c2.Surroundings;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Replaces one division, or a quotient and its remainder, where it stands. The first arm whose
 * guards hold gives the result. If none does, the original instruction runs.
 */
public record SitePlan(
    SiteFacts site, PlanSummary summary, List<Arm> arms, @Nullable Hoist hoist, double saving)
    implements Plan {
  @Override
  public Map<SiteFacts, PlanSummary> sites() {
    SiteFacts partner = site.partner();
    return partner == null ? Map.of(site, summary) : Map.of(site, summary, partner, summary);
  }

  /** Returns the plan with a {@link ScalarGuard} on each arm that needs one. */
  public SitePlan keptScalar(Target target) {
    ScalarGuard guard = new ScalarGuard(target, site.operation().rounding(), Surroundings.of(site));
    List<Arm> guarded = new ArrayList<>();
    for (Arm arm : arms) {
      guarded.add(arm.keptScalar(guard, site.operation()));
    }
    return new SitePlan(site, summary, guarded, hoist, saving);
  }

  /** Returns every expression that the site may evaluate. */
  public List<Expr> roots() {
    List<Expr> roots = new ArrayList<>();
    for (Arm arm : arms) {
      roots.addAll(arm.roots());
    }
    return roots;
  }
}
