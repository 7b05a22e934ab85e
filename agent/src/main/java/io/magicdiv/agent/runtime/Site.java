package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Stable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A division that calls the hook. */
public final class Site extends Slot {
  /** A site's number lies above this many bits of its code. */
  private static final int OPERATION_BITS = 8;

  /** From this many exceptions on, C2 would have stopped filling in their traces. */
  private static final int MANY_ZEROS = 128;

  @Stable public final int code;
  @Stable private Form form = Form.AS_WRITTEN;
  private boolean retired;

  /** What the agent keeps for its class, and for the loop around it. */
  public @Nullable Object origin;

  public @Nullable Object enclosing;

  /** The latest divisor that was seen, and the first few. */
  public long divisor;

  private long first;
  private long second;
  private long third;
  private long fourth;
  private boolean sawMore;

  /** How many executions were seen, and how many of those had another divisor than the last. */
  public int executions;

  public int changes;

  public boolean sawNegative;
  private int zeros;

  public Site(int code) {
    super(code >>> OPERATION_BITS);
    this.code = code;
  }

  /** Has the callers compiled again, unless it is in this form already. */
  @SuppressWarnings("ReferenceEquality")
  public synchronized boolean setForm(Form next) {
    boolean changed = form != next && !retired;
    if (changed) {
      form = next;
      publish();
    }
    return changed;
  }

  @Override
  public synchronized void retire() {
    setForm(Form.AS_WRITTEN);
    rest();
    retired = true;
  }

  @Override
  public synchronized boolean isRetired() {
    return retired;
  }

  public synchronized boolean isAsWritten() {
    return form.getClass() == Form.class;
  }

  public boolean throwsOften() {
    return zeros >= MANY_ZEROS;
  }

  @Hidden
  @ForceInline
  private static @Nullable Site find(int code) {
    return numbered(code >>> OPERATION_BITS) instanceof Site site && site.code == code
        ? site
        : null;
  }

  @Hidden
  @ForceInline
  @SuppressWarnings("ReturnValueIgnored")
  static long divide(long x, long d, int code) {
    Site site = find(code);
    if (!Intrinsics.isConstant(code)) {
      return site == null ? Operations.asWritten(x, d, code) : site.unoptimised(x, d);
    } else if (!Intrinsics.isConstant(site) || site == null) {
      return Operations.asWritten(x, d, code);
    }
    site.getTarget();
    // C2 reduces a signed division by a constant itself, and may then vectorise it.
    return !Operations.isUnsigned(code) && Intrinsics.isConstant(d)
        ? site.form.byConstant(x, d, code)
        : site.form.divide(x, d, code);
  }

  @Hidden
  @ForceInline
  private long unoptimised(long x, long d) {
    if (isWatched()) {
      see(x, d);
      if ((++executions & LAP - 1) == 0) {
        lapped(1);
      }
    }
    return form instanceof Checked checked
        ? checked.divide(x, d, code)
        : Operations.asWritten(x, d, code);
  }

  @Hidden
  @ForceInline
  void see(long x, long d) {
    if (d != divisor) {
      divisor = d;
      changes++;

      remember(d);
    }
    if (x < 0) {
      sawNegative = true;
    }
  }

  @Hidden
  @ForceInline
  private void remember(long d) {
    if (sawMore || d == 0 || d == first || d == second || d == third || d == fourth) {
      return;
    }
    sawMore = fourth != 0;
    fourth = third;
    third = second;
    second = first;
    first = d;
  }

  /** Returns all the divisors that were seen, if they are four at most; or else none. */
  public List<Long> fewDivisors() {
    Set<Long> seen = new LinkedHashSet<>(List.of(fourth, third, second, first));
    seen.remove(0L);
    return sawMore ? List.of() : List.copyOf(seen);
  }

  @Hidden
  static void noteZero(int code) {
    Site site = find(code);
    if (site != null && site.zeros < 2 * MANY_ZEROS && ++site.zeros >= MANY_ZEROS) {
      Bell.ring(site.number);
    }
  }
}
