package io.magicdiv.agent.hook;

/**
 * Lets C2 inline the hooks, and keeps C1 from doing so. C1 folds little of them away, and would
 * triple the frame of a small method, which a deep recursion cannot afford. To C1 these are virtual
 * calls with an unknown receiver.
 */
class MagicDivGate {
  /**
   * Only C2 knows that {@code (unknown & 1) >> 1} is 0. A method for that would cost C1's frames
   * three words.
   */
  @Stable static final MagicDivGate[] GATES = {new MagicDivGate(), new Decoy()};

  static int unknown;

  @Hidden
  @ForceInline
  long divide(long x, long d, int code) throws Throwable {
    return MagicDivSite.dispatch(x, d, code);
  }

  @Hidden
  @ForceInline
  MagicDivLoop loop(long name) {
    return MagicDivLoop.dispatch(name);
  }

  /** Without an override, C1 would know which method is meant. */
  private static final class Decoy extends MagicDivGate {
    @Override
    long divide(long x, long d, int code) {
      throw new AssertionError();
    }

    @Override
    MagicDivLoop loop(long name) {
      throw new AssertionError();
    }
  }
}
