package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Stable;

/**
 * Keeps C2 from vectorising the loop around another form, by a test that always holds, but that it
 * must make on every trip.
 */
public final class Scalar extends Form {
  private static final int[] HOLDS = Intrinsics.alwaysTrue();

  @Stable private final Form inner;
  @Stable private final Divider zero;

  /** Is 1 if a divisor that C2 knows needs the test too, and else 2. */
  @Stable private final int constants;

  /** Creates the form, given a divider whose result is always zero. */
  public Scalar(Form inner, Divider zero, boolean guardsConstants) {
    this.inner = inner;
    this.zero = zero;
    this.constants = guardsConstants ? 1 : 2;
  }

  @Hidden
  @ForceInline
  @Override
  long divide(long x, long d, int code) {
    return holds(x, d) ? inner.divide(x, d, code) : Operations.asWritten(x, d, code);
  }

  @Hidden
  @ForceInline
  @Override
  long byConstant(long x, long d, int code) {
    return constants == 2 || holds(x, d)
        ? inner.byConstant(x, d, code)
        : Operations.asWritten(x, d, code);
  }

  @Hidden
  @ForceInline
  private boolean holds(long x, long d) {
    return Intrinsics.expect((int) zero.divide(x, d, 0, 0, 0) == 0, HOLDS);
  }
}
