package io.magicdiv.core.strategy;

import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.kernel.Kernel;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.sequence.Floating;
import io.magicdiv.core.sequence.Sequence;
import io.magicdiv.core.ssa.Loop;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A plan as reports show it.
 *
 * @param facts the ranges and idioms that the plan rests on, in words
 */
public record PlanSummary(Form form, String sequence, Gain gain, List<String> facts) {
  static PlanSummary of(
      SiteFacts site, Form form, Sequence sequence, Gain gain, List<String> more) {
    List<String> facts = new ArrayList<>();
    if (!site.dividendRange().contains(Interval.all(site.operation().type()))) {
      facts.add("dividend in " + site.dividendRange());
    }
    if (sequence.testsZeroOnly()) {
      facts.add("only compared with zero");
    }
    if (site.partner() != null) {
      facts.add("quotient and remainder share one division");
    }
    Loop loop = site.loop();
    if (loop != null && site.dividesCounter(loop)) {
      facts.add("loop counter");
    } else if (loop != null && site.isCarried(loop)) {
      facts.add("carried chain");
    } else if (site.operation().remainder() && site.dividesProduct()) {
      facts.add("modular product");
    }
    facts.addAll(more);
    return new PlanSummary(form, sequence.name(), gain, List.copyOf(facts));
  }

  /** Returns how reports show each division of a kernel. */
  public static Map<SiteFacts, PlanSummary> of(Kernel kernel) {
    Map<SiteFacts, PlanSummary> sites = new LinkedHashMap<>();
    for (Map.Entry<SiteFacts, Sequence> entry : kernel.sequences().entrySet()) {
      SiteFacts site = entry.getKey();
      Gain gain =
          kernel.vectorSites().contains(site)
              ? Gain.VECTOR
              : entry.getValue() instanceof Floating || site.literalDivisor() != null
                  ? Gain.SMALL
                  : Gain.SCALAR;
      sites.put(
          site,
          of(
              site,
              Form.KERNEL,
              entry.getValue(),
              gain,
              kernel.strips() == null ? List.of() : List.of("in strips")));
    }
    return sites;
  }

  public String describe() {
    String name = form.id() + " " + sequence;
    return facts.isEmpty() ? name : name + " (" + String.join("; ", facts) + ")";
  }
}
