package io.magicdiv.offline;

import io.magicdiv.core.SiteReport;
import java.util.List;

/** Hears what a run does. */
public interface Observer {
  /** Receives the divisions of each class that the filter accepts, even if it has none. */
  void classDone(List<SiteReport> sites);

  /** Receives a class or an archive that is passed on as it is, and why. */
  void untouched(String place, String cause);
}
