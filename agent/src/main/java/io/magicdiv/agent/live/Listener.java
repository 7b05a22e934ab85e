package io.magicdiv.agent.live;

import io.magicdiv.agent.runtime.Loop;
import io.magicdiv.agent.runtime.Slot;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.formats.LiveState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hears what becomes of sites and loops. */
public interface Listener {
  void settled(Slot slot, LiveState state);

  /** Gives the winning kernel's plan for each division of its loop, in code order. */
  void built(Loop loop, List<@Nullable PlanSummary> plans);

  void failed(Throwable failure);
}
