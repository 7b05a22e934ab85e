package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Comparison;
import io.magicdiv.core.expr.Condition;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.NumberType;
import java.util.List;

/**
 * Estimates the quotient in floating point, and corrects it from what that leaves. With AVX-512, C2
 * vectorises this for a {@code long} from JDK 21 on. An {@code int} takes a {@code float} in place
 * of the {@code double}.
 */
public final class Estimate extends Sequence {
  private static final String ESTIMATE =
      """
      Let x have N bits and the floating-point type p, and write w = 2^(4-p). The estimate is
      q = trunc(x * ((1 - w/2) / d)). Its four roundings move it by about w/4 of itself at most, so it lies
      nearer to zero than x/d, by less than 1 + w * |x/d|. Then r = x - q*d lies between 0 and x, and
      |r| < d + w * 2^(N-1). An unsigned x is halved first and the factor doubled, so r < d + w * 2^N + 1.
      The quotient is q + r/d.
      """;

  /** For a divisor below 2^47. It may differ from one dividend to the next. */
  public static final Sequence REFINED =
      new Estimate(
          "estimate-refined",
          false,
          """
      With d < 1 / 4w, |r| < 1 / 2w converts exactly. r * ((1 + w/2) / d) lies further from zero than r/d,
      by less than w * |r| / d < 1/d, so truncating it gives r/d.
      """);

  /** For a divisor from 2^16 to 2^61. */
  public static final Sequence COMPARED =
      new Estimate(
          "estimate-compared",
          true,
          """
      With d >= w * 2^(N+1), |r| < 2d, so r/d is 1 if r >= d, -1 if r <= -d, and else 0.
      With d < 2^(N-3), neither difference overflows.
      """);

  private final boolean compares;

  private Estimate(String name, boolean compares, String correction) {
    super(name, ESTIMATE + correction);
    this.compares = compares;
  }

  @Override
  List<Condition> divisorTests(Expr d) {
    int bits = d.type().bits();
    return compares
        ? List.of(
            Condition.of(d.ushr(bits + 5 - precision(d)), Comparison.NOT_EQUAL, 0),
            Condition.of(d.ushr(bits - 3), Comparison.EQUAL, 0))
        : List.of(Condition.of(d.ushr(precision(d) - 6), Comparison.EQUAL, 0));
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    Expr estimate = estimate(x, d);
    Expr rest = x.value().minus(estimate.times(d));
    if (!compares) {
      return estimate.plus(refinement(rest, d));
    }
    Expr raised = estimate.minus(reaches(rest, d));
    return x.mayBeNegative() ? raised.plus(reachesBelow(rest, d)) : raised;
  }

  @Override
  Expr remainder(Dividend x, Expr d) {
    Expr rest = x.value().minus(estimate(x, d).times(d));
    if (!compares) {
      return rest.minus(refinement(rest, d).times(d));
    }
    Expr lowered = rest.minus(reaches(rest, d).and(d));
    return x.mayBeNegative() ? lowered.plus(reachesBelow(rest, d).and(d)) : lowered;
  }

  /** For negative x, {@code floorMod(x, d) = ~(~x % d) + d}, which saves a multiply. */
  @Override
  Expr floorRemainder(Dividend x, Expr d) {
    Expr sign = x.value().sign();
    return remainder(x.complemented(), d).xor(sign).plus(sign.and(d));
  }

  private static Expr estimate(Dividend x, Expr d) {
    double factor = 1 - Math.scalb(1.0, 3 - precision(d));
    return x.unsigned() ? scaled(x.value().ushr(1), 2 * factor, d) : scaled(x.value(), factor, d);
  }

  private static Expr refinement(Expr rest, Expr d) {
    return scaled(rest, 1 + Math.scalb(1.0, 3 - precision(d)), d);
  }

  /** Returns {@code trunc(value * (factor / d))}. */
  private static Expr scaled(Expr value, double factor, Expr d) {
    NumberType floating = d.type() == NumberType.INT ? NumberType.FLOAT : NumberType.DOUBLE;
    return value
        .to(floating)
        .times(Expr.ofDouble(factor).to(floating).over(d.to(floating)))
        .to(d.type());
  }

  /** Returns the mask of {@code rest >= d}. */
  private static Expr reaches(Expr rest, Expr d) {
    return d.minus(1).minus(rest).sign();
  }

  /** Returns the mask of {@code rest <= -d}. */
  private static Expr reachesBelow(Expr rest, Expr d) {
    return d.minus(1).plus(rest).sign();
  }

  private static int precision(Expr d) {
    return d.type() == NumberType.INT ? 24 : 53;
  }
}
