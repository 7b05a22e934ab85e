package io.magicdiv.core.planning;

import io.magicdiv.core.arithmetic.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to rewrite a site: the first arm whose guards hold gives the result. If none does, the
 * original instruction runs.
 *
 * @param sequence the name of the sequence for a general divisor
 * @param facts the ranges and idioms that the plan rests on, in words
 */
public record Plan(
    Form form,
    String sequence,
    Gain gain,
    List<String> facts,
    List<Arm> arms,
    @Nullable Hoist hoist,
    @Nullable Batch batch)
    implements Decision {

  Plan inBatches(Batch ahead) {
    List<String> more = new ArrayList<>(facts);
    more.add("long loops run in batches");
    return new Plan(
        form, arms.isEmpty() ? "double-division" : sequence, Gain.VECTOR, more, arms, hoist, ahead);
  }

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
