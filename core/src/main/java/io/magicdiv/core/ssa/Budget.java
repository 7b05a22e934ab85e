package io.magicdiv.core.ssa;

/**
 * The work that the analysis of one class may still do. Each walk that is not linear in a method's
 * size pays for its steps. Steps are counted, not timed, so the same input gives the same output.
 */
public final class Budget {
  private static final int STEPS_FOR_CLASS = 1_500_000;
  private static final int STEPS_FOR_METHOD = 300_000;

  private int leftForClass = STEPS_FOR_CLASS;
  private int leftForMethod;

  /** Thrown out of any query about a method whose allowance is used up. */
  public static final class ExhaustedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private ExhaustedException() {
      super(null, null, false, false);
    }
  }

  /** Gives the next method its allowance. */
  public void startMethod() {
    leftForMethod = Math.min(leftForClass, STEPS_FOR_METHOD);
  }

  /** Pays for steps that each take about as long as a lookup in a hash table. */
  public void spend(int steps) {
    if (steps > leftForMethod) {
      throw new ExhaustedException();
    }
    leftForMethod -= steps;
    leftForClass -= steps;
  }
}
