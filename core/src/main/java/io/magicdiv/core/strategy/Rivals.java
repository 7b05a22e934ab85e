package io.magicdiv.core.strategy;

/**
 * The estimated time for a trip without a kernel, as a number of {@code int} divisions, that the
 * kernel has to beat.
 *
 * @param asWritten while the loop's live sites divide as written
 * @param specialised while they know their divisors
 */
public record Rivals(double asWritten, double specialised) {
  /** What a kernel that rests on no vectors has to beat. */
  static final Rivals NONE = new Rivals(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

  public boolean exist() {
    return Double.isFinite(asWritten);
  }
}
