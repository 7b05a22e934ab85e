package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.DontInline;
import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;

/**
 * Check mode: runs every sequence that a race could choose for the operands, in any tier, and
 * compares each with the operation as written.
 */
public final class Checked extends Form {
  private final Divider[] forAnyDividend;
  private final Divider[] forNonNegatives;
  private final String operation;

  public Checked(Divider[] forAnyDividend, Divider[] forNonNegatives, String operation) {
    this.forAnyDividend = forAnyDividend;
    this.forNonNegatives = forNonNegatives;
    this.operation = operation;
  }

  @Hidden
  @DontInline
  @Override
  long divide(long x, long d, int code) {
    long expected = Operations.asWritten(x, d, code);
    if (!agree(forAnyDividend, x, d, expected)
        || x >= 0 && !agree(forNonNegatives, x, d, expected)) {
      StackTraceElement[] trace = new Throwable().getStackTrace();
      String place =
          trace.length == 0
              ? "?"
              : trace[0].getClassName()
                  + "."
                  + trace[0].getMethodName()
                  + ":"
                  + trace[0].getLineNumber();
      throw new AssertionError(
          "magicdiv check failed at " + place + ": " + operation + " of " + x + " by " + d);
    }
    return expected;
  }

  @Hidden
  @ForceInline
  @Override
  long byConstant(long x, long d, int code) {
    return divide(x, d, code);
  }

  @Hidden
  private static boolean agree(Divider[] dividers, long x, long d, long expected) {
    boolean all = true;
    for (Divider by : dividers) {
      all &=
          by.refusal(d) != 0 || by.divide(x, d, by.first(d), by.second(d), by.third(d)) == expected;
    }
    return all;
  }
}
