package io.magicdiv.core;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class's new bytes, if it changed, and what was decided for its divisions. */
public final class Outcome {
  private final byte @Nullable [] rewritten;
  private final List<SiteReport> sites;

  Outcome(byte @Nullable [] rewritten, List<SiteReport> sites) {
    this.rewritten = rewritten;
    this.sites = List.copyOf(sites);
  }

  public byte @Nullable [] rewritten() {
    return rewritten;
  }

  public List<SiteReport> sites() {
    return sites;
  }
}
