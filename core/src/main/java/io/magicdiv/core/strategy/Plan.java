package io.magicdiv.core.strategy;

import io.magicdiv.core.loop.SiteFacts;
import java.util.Map;

/** How to carry out one or more divisions. */
public sealed interface Plan extends Proposal permits SitePlan, KernelPlan {
  /** Returns the sites that the plan covers, each with how reports show it. */
  Map<SiteFacts, PlanSummary> sites();

  /** Returns the cycles that it is expected to save for each division. */
  double saving();
}
