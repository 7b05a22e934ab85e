package io.magicdiv.core;

import io.magicdiv.core.c2.ScalarGuard;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.hook.SiteCode;
import io.magicdiv.core.lower.DividerClass;
import io.magicdiv.core.lower.SmallClass;
import io.magicdiv.core.sequence.Complement;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.sequence.Formula;
import io.magicdiv.core.sequence.JitConstant;
import io.magicdiv.core.sequence.Sequence;
import io.magicdiv.core.sequence.Shift;
import io.magicdiv.core.sequence.Wide;
import io.magicdiv.core.target.Jit;
import io.magicdiv.core.target.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * A sequence that a live site may race.
 *
 * @param takesNegatives whether it is right for a negative dividend too
 */
public record SiteSequence(SiteCode site, Sequence sequence, boolean takesNegatives) {
  /**
   * Up to this divisor, a quotient is often the next dividend, and the JIT's sequence has the least
   * latency.
   */
  private static final long LARGEST_RADIX = 1 << 16;

  /** Returns the one for any divisor that is positive, and no power of two. */
  public static SiteSequence general(SiteCode site, Target target) {
    // The plain remainder has more latency than a fast divider, which shows in a chain.
    return new SiteSequence(
        site,
        site.remainder() && site.division().fitsInt()
            ? Wide.DIRECT_REMAINDER
            : site.division().scalarSequence(target.release()),
        true);
  }

  /** Returns the one for any positive power of two. */
  public static SiteSequence shift(SiteCode site) {
    return new SiteSequence(site, Shift.INSTANCE, true);
  }

  /** Returns the one for a positive divisor that C2 will know. */
  public static SiteSequence forConstant(
      SiteCode site, long divisor, boolean sawNegative, Target target) {
    Division division = site.division();
    if (Long.bitCount(divisor) == 1) {
      return shift(site);
    } else if (division.fitsInt()) {
      Jit jit = new Jit(target);
      boolean vectorisesItsOwn =
          division.rounding() == Rounding.TRUNCATE
              && !site.remainder()
              && jit.vectorisesCasts()
              && jit.vectorisesLongMultiplies();
      return vectorisesItsOwn
          ? new SiteSequence(site, JitConstant.INSTANCE, true)
          : general(site, target);
    }
    return !sawNegative && (division.rounding() != Rounding.TRUNCATE || divisor > LARGEST_RADIX)
        ? new SiteSequence(site, Complement.INSTANCE, false)
        : new SiteSequence(site, division.sequenceForConstant(divisor, target.release()), true);
  }

  /** Returns all that the site could be given on any processor, for check mode. */
  public static List<SiteSequence> all(SiteCode site, Target target) {
    List<SiteSequence> all = new ArrayList<>(List.of(general(site, target), shift(site)));
    if (site.division().rounding() != Rounding.UNSIGNED) {
      all.add(new SiteSequence(site, JitConstant.INSTANCE, true));
    }
    if (!site.division().fitsInt()) {
      all.add(new SiteSequence(site, Complement.INSTANCE, false));
    }
    return all;
  }

  /** Returns text that is the same for all that have the same class. */
  public String id() {
    return sequence.name() + site.arithmetic();
  }

  /** Returns the sequence as a subclass of the agent's divider. */
  public byte[] write(String superclass) {
    Expr d = DividerClass.D.to(site.division().type());
    List<Condition> accepts =
        sequence == Shift.INSTANCE
            ? List.of(Shift.appliesTo(d))
            : division().generalDivisor(sequence, d);
    return SmallClass.verified(DividerClass.write(superclass, accepts, result(d)), superclass);
  }

  /** Returns whether C2 might vectorise it, and so needs a {@link ScalarGuard} around it. */
  public boolean needsGuard(Target target) {
    return new ScalarGuard(target, site.division().rounding(), site.surroundings())
        .isNeeded(DividerClass.X, result(DividerClass.D.to(site.division().type())));
  }

  /** Returns a subclass of the agent's divider whose result is the value of that guard. */
  public static byte[] writeGuard(String superclass) {
    return SmallClass.verified(
        DividerClass.write(superclass, List.of(), ScalarGuard.lastingZero(DividerClass.X)),
        superclass);
  }

  private Division division() {
    Division any = site.division();
    return takesNegatives
        ? any
        : new Division(any.rounding(), any.type(), new Interval(0, Long.MAX_VALUE));
  }

  private Expr result(Expr d) {
    Formula formula = division().formula(sequence, DividerClass.X.to(d.type()), d);
    return site.remainder() ? formula.remainder() : formula.quotient();
  }
}
