package io.magicdiv.core.lower;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.ssa.DivisionKind;

/**
 * The constant with which a site calls the agent's hook: its number, above four bits that name its
 * operation and below three flags. The hook decodes the same bits.
 */
public record SiteCode(int bits) {
  private static final int REMAINDER = 1;
  private static final int LONG = 8;
  private static final int BESIDE_REDUCTION = 1 << 30;
  private static final int IN_PLAIN_LOOP = 1 << 29;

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

  /** Returns this code for a site whose loop may share a reduction's term. */
  SiteCode besideReduction() {
    return new SiteCode(bits | BESIDE_REDUCTION);
  }

  /** Returns this code for a site whose loop certainly shares none. */
  SiteCode inPlainLoop() {
    return new SiteCode(bits | IN_PLAIN_LOOP);
  }

  public boolean isInPlainLoop() {
    return (bits & IN_PLAIN_LOOP) != 0;
  }

  public boolean isBesideReduction() {
    return (bits & BESIDE_REDUCTION) != 0;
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
