package io.magicdiv.core.strategy;

import io.magicdiv.core.kernel.Kernel;
import io.magicdiv.core.loop.SiteFacts;
import java.util.Map;

/** Puts a kernel in front of its loop, in the loop's own method. */
public record KernelPlan(Kernel kernel, double saving) implements Plan {
  @Override
  public Map<SiteFacts, PlanSummary> sites() {
    return PlanSummary.of(kernel);
  }
}
