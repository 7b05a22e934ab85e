package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Stable;

/** A divisor with its constants. */
public final class Row {
  @Stable final long divisor;
  @Stable final long first;
  @Stable final long second;
  @Stable final long third;

  /** Creates the row for a divisor that the divider does not refuse. */
  public Row(Divider divider, long divisor) {
    if (divider.refusal(divisor) != 0) {
      throw new IllegalArgumentException("the sequence is wrong for " + divisor);
    }
    this.divisor = divisor;
    first = divider.first(divisor);
    second = divider.second(divisor);
    third = divider.third(divisor);
  }

  /**
   * From a plain comparison C2 would learn the divisor, and might then vectorise a later loop that
   * is not ready for it.
   */
  @Hidden
  @ForceInline
  boolean serves(long d, int code) {
    return Operations.isLong(code) ? (divisor ^ d) == 0 : ((int) divisor ^ (int) d) == 0;
  }
}
