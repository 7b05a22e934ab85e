package io.magicdiv.core;

import io.magicdiv.core.strategy.Reason;
import java.util.ArrayList;
import java.util.List;

/**
 * What was decided for a method.
 *
 * @param sites its divisions in code order, and then its conversions of time units
 * @param origins for each division in the code as it now stands, the index of the site that it
 *     carries out, or -1 if it is part of a sequence
 */
record MethodReport(List<SiteReport> sites, List<Integer> origins) {
  /** Returns the report on the method as it was written, with any plans given up. */
  MethodReport vetoed(Reason reason) {
    MethodReport unchanged = new MethodReport(new ArrayList<>(), new ArrayList<>());
    for (SiteReport site : sites) {
      unchanged.origins.add(unchanged.sites.size());
      unchanged.sites.add(site.plan() == null ? site : site.withReason(reason));
    }
    return unchanged;
  }
}
