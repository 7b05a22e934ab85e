package io.magicdiv.core.planning;

/** The JVM that will run the code. */
public interface Target {
  /** Returns the oldest Java release. A class that needs a later one raises it for that class. */
  int release();

  Architecture architecture();

  /** Returns whether hot code reaches an optimising compiler. */
  boolean optimises();

  /** Returns whether C2 vectorises loops with AVX2. The answer may be costly, so ask late. */
  boolean vectorises();

  /** Returns a HotSpot JVM with its default options. */
  static Target hotSpot(int release, Architecture architecture) {
    return new Fixed(release, architecture, true, architecture == Architecture.X86_64);
  }

  /** A target that is fully known in advance. */
  record Fixed(int release, Architecture architecture, boolean optimises, boolean vectorises)
      implements Target {}
}
