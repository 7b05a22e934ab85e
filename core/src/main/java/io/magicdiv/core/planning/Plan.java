package io.magicdiv.core.planning;

import io.magicdiv.core.arithmetic.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to rewrite a site: the first arm whose guards hold gives the result. If none does, the
 * original instruction runs.
 *
 * @param sequence the name of the first arm's sequence
 * @param facts the ranges and idioms that the plan rests on, in words
 */
public record Plan(
    Form form,
    String sequence,
    Gain gain,
    List<String> facts,
    List<Arm> arms,
    @Nullable Hoist hoist)
    implements Decision {

  /** Returns every expression that the site may evaluate. */
  public List<Expr> roots() {
    List<Expr> roots = new ArrayList<>();
    for (Arm arm : arms) {
      roots.addAll(arm.roots());
    }
    return roots;
  }

  /** Returns the oldest Java release that can link the plan. */
  int release() {
    int release = 1;
    for (Expr node : Expr.nodes(roots())) {
      release = Math.max(release, node.operator().since());
    }
    return release;
  }
}
