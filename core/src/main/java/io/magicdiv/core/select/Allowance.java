package io.magicdiv.core.select;

import io.magicdiv.core.lower.Footprint;
import io.magicdiv.core.strategy.Plan;
import io.magicdiv.core.strategy.Reason;
import org.jspecify.annotations.Nullable;

/** What a method may grow by without its callers or its recursion noticing. */
public interface Allowance {
  /**
   * Returns why the plan may not be applied, if the method's new code would then have this
   * footprint; or null.
   */
  @Nullable Reason refusal(Plan plan, Footprint total);
}
