package io.magicdiv.core.hook;

import io.magicdiv.core.c2.Surroundings;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.ssa.DivisionKind;

/**
 * The constant with which a site calls the agent's hook: its number, above eight bits that name its
 * operation and its surroundings. The hook decodes the same bits.
 */
public record SiteCode(int bits) {
  private static final int REMAINDER = 1;
  private static final int LONG = 8;
  private static final int INT_DIVISOR = 16;
  private static final int STRICT = 32;
  private static final int SURROUNDINGS_SHIFT = 6;
  private static final int NUMBER_SHIFT = 8;

  /** Returns the code of a site that has no number yet. */
  public static SiteCode of(DivisionKind operation, Surroundings surroundings) {
    return new SiteCode(
        surroundings.ordinal() << SURROUNDINGS_SHIFT
            | (operation.name().startsWith("StrictMath") ? STRICT : 0)
            | (operation.type() == operation.divisorType() ? 0 : INT_DIVISOR)
            | (operation.type() == NumberType.LONG ? LONG : 0)
            | operation.rounding().ordinal() << 1
            | (operation.remainder() ? REMAINDER : 0));
  }

  public SiteCode numbered(int number) {
    return new SiteCode(number << NUMBER_SHIFT | bits);
  }

  public Surroundings surroundings() {
    return Surroundings.values()[bits >> SURROUNDINGS_SHIFT & 3];
  }

  /** Returns a number under 16 that is the same for all sites that compute the same. */
  public int arithmetic() {
    return bits & 15;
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
