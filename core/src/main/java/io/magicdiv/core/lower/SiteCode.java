package io.magicdiv.core.lower;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.strategy.Surroundings;

/**
 * The constant with which a site calls the agent's hook: its number, above four bits that name its
 * operation and below two for its surroundings. The hook decodes the same bits.
 */
public record SiteCode(int bits) {
  private static final int REMAINDER = 1;
  private static final int LONG = 8;
  private static final int SURROUNDINGS_SHIFT = 29;

  public static SiteCode of(int number, DivisionKind operation) {
    return new SiteCode(
        number << 4
            | (operation.type() == NumberType.LONG ? LONG : 0)
            | operation.rounding().ordinal() << 1
            | (operation.remainder() ? REMAINDER : 0));
  }

  /** A loop has no operation, and is told from a division by its sign. */
  static SiteCode ofLoop(int number) {
    return new SiteCode(Integer.MIN_VALUE | number << 4);
  }

  SiteCode within(Surroundings surroundings) {
    return new SiteCode(bits | surroundings.ordinal() << SURROUNDINGS_SHIFT);
  }

  public Surroundings surroundings() {
    return Surroundings.values()[bits >> SURROUNDINGS_SHIFT & 3];
  }

  /** Returns the kind of division, of any dividend. */
  public Division division() {
    return Division.of(
        Rounding.values()[bits >> 1 & 3], (bits & LONG) == 0 ? NumberType.INT : NumberType.LONG);
  }

  public boolean remainder() {
    return (bits & REMAINDER) != 0;
  }
}
