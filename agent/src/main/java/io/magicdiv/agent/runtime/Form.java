package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;

/** What C2 compiles for a site. This class itself is the operation as written. */
public class Form {
  public static final Form AS_WRITTEN = new Form();

  /** For a division instruction whose divisor is often zero. */
  public static final Form THROWING = new Throwing();

  Form() {}

  /** Returns the operation's result for any operands, or throws as it would. */
  @Hidden
  @ForceInline
  long divide(long x, long d, int code) {
    return Operations.asWritten(x, d, code);
  }

  /** The same where C2 knows the divisor. */
  @Hidden
  @ForceInline
  long byConstant(long x, long d, int code) {
    return Operations.asWritten(x, d, code);
  }

  private static final class Throwing extends Form {
    @Hidden
    @ForceInline
    @Override
    long divide(long x, long d, int code) {
      return Operations.throwingFast(x, d, code);
    }

    @Hidden
    @ForceInline
    @Override
    long byConstant(long x, long d, int code) {
      return Operations.throwingFast(x, d, code);
    }
  }
}
