package io.magicdiv.core.loop;

/** Where an input that is the same on every trip comes from. */
public sealed interface Invariant {
  /** A local that the loop does not write, or a field of this class that is not volatile. */
  record Scalar(EarlyRead read) implements Invariant {}

  /** The length of an array, which must be tested for null. */
  record Length(ArrayRef array) implements Invariant {}

  /**
   * An element at a fixed index. It is invariant only if no store overlaps it, which must be
   * tested.
   */
  record Element(Access load) implements Invariant {}

  /** Is 1 if the two are one array, and else 0. */
  record SameArray(ArrayRef first, ArrayRef second) implements Invariant {}
}
