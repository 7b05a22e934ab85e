package io.magicdiv.offline;

import io.magicdiv.core.SiteReport;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Counts what a run did, and passes each warning on as a line. */
public final class Summary implements Observer {
  private final Consumer<String> warnings;
  private long classes;
  private final Set<String> changedNames = new TreeSet<>();
  private long changedClasses;
  private long sites;
  private long rewrittenSites;

  public Summary(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  @Override
  public void classDone(List<SiteReport> reports) {
    long rewritten = reports.stream().filter(site -> site.plan() != null).count();
    if (rewritten > 0) {
      changedNames.add(reports.get(0).key().className());
    }
    classes++;
    changedClasses += rewritten > 0 ? 1 : 0;
    sites += reports.size();
    rewrittenSites += rewritten;
  }

  @Override
  public void untouched(String place, String cause) {
    warnings.accept(place + ": " + cause + "; left unchanged");
  }

  public Set<String> changedClassNames() {
    return Collections.unmodifiableSet(changedNames);
  }

  @Override
  public String toString() {
    return "Rewrote "
        + rewrittenSites
        + " of "
        + sites
        + " divisions, in "
        + changedClasses
        + " of "
        + classes
        + " classes.";
  }
}
