package io.magicdiv.core.strategy;

import io.magicdiv.core.loop.SiteFacts;
import org.jspecify.annotations.Nullable;

/** One way to make divisions faster. */
public interface Strategy {
  /**
   * Returns a plan that covers the site, the reason for having none, or null if the site is of
   * another kind.
   */
  @Nullable Proposal propose(SiteFacts site);
}
