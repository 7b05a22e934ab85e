package io.magicdiv.core.target;

/**
 * The JVM that will run the code.
 *
 * @param release the oldest Java release
 * @param optimises whether hot code reaches an optimising compiler
 * @param vectors the least that C2 can use
 * @param isExact whether the code will run on no later release, and with no wider vectors
 */
public record Target(
    int release, Architecture architecture, boolean optimises, Vectors vectors, boolean isExact) {
  /** Returns any HotSpot JVM from the release on, with its default options. */
  public static Target hotSpot(int release, Architecture architecture) {
    Vectors vectors = architecture == Architecture.X86_64 ? Vectors.AVX2 : Vectors.NONE;
    return new Target(release, architecture, true, vectors, false);
  }

  /** Returns this target for a class that needs the given release in any case. */
  public Target atLeast(int needed) {
    return new Target(Math.max(release, needed), architecture, optimises, vectors, isExact);
  }

  /**
   * Returns the newest release whose methods new code may call. Android's tools supply those up to
   * 17.
   */
  public int library() {
    return isExact ? release : Math.min(release, 17);
  }
}
