package io.magicdiv.core.strategy;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.sequence.Sequence;
import io.magicdiv.core.target.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Multiplies for an unsigned division by a literal. From JDK 19 on, the JIT always uses the divider
 * for those.
 */
public record LiteralStrategy(Target target) implements Strategy {
  @Override
  public @Nullable Proposal propose(SiteFacts site) {
    Long literal = site.literalDivisor();
    if (literal == null) {
      return null;
    }
    Division division = site.division();
    Sequence sequence = division.scalarSequence(target.library());
    if (!division.isGeneralDivisor(sequence, literal)) {
      return literal > 0 ? Reason.JIT_HANDLES_LITERAL : Reason.DIVISOR_NOT_POSITIVE;
    }
    if (division.rounding() != Rounding.UNSIGNED) {
      return Reason.JIT_HANDLES_LITERAL;
    }
    Arm arm =
        Arm.of(
            site,
            List.of(),
            division,
            sequence,
            Expr.constant(site.operation().divisorType(), literal));
    double saving = TripCosts.withDivider(site, 0) - TripCosts.withArm(arm, 0);
    return new SitePlan(
        site,
        PlanSummary.of(site, Form.LITERAL, sequence, Gain.SCALAR, List.of()),
        List.of(arm),
        null,
        saving);
  }
}
