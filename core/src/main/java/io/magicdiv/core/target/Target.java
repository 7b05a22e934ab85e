package io.magicdiv.core.target;

/**
 * The JVM that will run the code.
 *
 * @param release the oldest Java release
 * @param execution how it runs hot code
 * @param vectors the least that C2 can use
 * @param isExact whether the code will run on no later release, and with no wider vectors
 */
public record Target(
    int release, Architecture architecture, Execution execution, Vectors vectors, boolean isExact) {
  /** How a JVM runs hot code. */
  public enum Execution {
    /** HotSpot's C2 compiles it. */
    OPTIMISED,
    /** It is interpreted, or left to another compiler. */
    WITHOUT_C2,
    /** A debugger may stop it anywhere. */
    DEBUGGED
  }

  public boolean optimises() {
    return execution == Execution.OPTIMISED;
  }

  public boolean isDebugged() {
    return execution == Execution.DEBUGGED;
  }

  /** Returns any HotSpot JVM from the release on, with its default options. */
  public static Target hotSpot(int release, Architecture architecture) {
    Vectors vectors = architecture == Architecture.X86_64 ? Vectors.AVX2 : Vectors.NONE;
    return new Target(release, architecture, Execution.OPTIMISED, vectors, false);
  }

  /** Returns this target for a class that needs the given release in any case. */
  public Target atLeast(int needed) {
    return new Target(Math.max(release, needed), architecture, execution, vectors, isExact);
  }

  /**
   * Returns the newest release whose methods new code may call. Android's tools supply those up to
   * 17.
   */
  public int library() {
    return isExact ? release : Math.min(release, 17);
  }
}
