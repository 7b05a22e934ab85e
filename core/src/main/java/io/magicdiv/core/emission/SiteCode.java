package io.magicdiv.core.emission;

import io.magicdiv.core.analysis.Operation;
import io.magicdiv.core.arithmetic.Division;
import io.magicdiv.core.arithmetic.NumberType;
import io.magicdiv.core.arithmetic.Rounding;

/**
 * The constant with which a site calls the agent's hook: its number, above four bits that name its
 * operation. The hook decodes the same bits.
 */
public record SiteCode(int bits) {
  private static final int REMAINDER = 1;
  private static final int LONG = 8;

  public static SiteCode of(int number, Operation operation) {
    return new SiteCode(
        number << 4
            | (operation.type() == NumberType.LONG ? LONG : 0)
            | operation.rounding().ordinal() << 1
            | (operation.remainder() ? REMAINDER : 0));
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
