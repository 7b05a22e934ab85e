package io.magicdiv.core.planning;

/** The JVM that will run the code. */
public interface Target {
  /** Returns the oldest Java release. A class that needs a later one raises it for that class. */
  int release();

  Architecture architecture();

  /** Returns whether hot code reaches an optimising compiler. */
  boolean optimises();

  /** Returns the least that C2 can use. The answer may be costly, so ask late. */
  Vectors vectors();

  /** Returns whether the code will run on no later release, and with no wider vectors. */
  boolean isExact();

  /** Returns any HotSpot JVM from the release on, with its default options. */
  static Target hotSpot(int release, Architecture architecture) {
    Vectors vectors = architecture == Architecture.X86_64 ? Vectors.AVX2 : Vectors.NONE;
    return new Fixed(release, architecture, true, vectors, false);
  }

  /** A target whose answers are known in advance. */
  record Fixed(
      int release, Architecture architecture, boolean optimises, Vectors vectors, boolean isExact)
      implements Target {}
}
