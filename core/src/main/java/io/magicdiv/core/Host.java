package io.magicdiv.core;

import io.magicdiv.core.hook.SiteCode;
import io.magicdiv.core.ssa.DivisionKind;

/** The agent, and the class loader that a class is about to be defined in. */
public interface Host {
  /** Returns the internal name of the class that the new code calls. */
  String hook();

  boolean allowsLiveSites();

  /** Returns whether the loader gives the JDK's class for a name in {@code java/lang}. */
  boolean resolves(String internalName);

  /**
   * Returns a number that no other site or loop has, or a negative one if there is no room.
   *
   * @param loop the ticket of the loop around the site, or 0
   */
  int newSite(SiteCode code, DivisionKind operation, long loop);

  /**
   * Returns the ticket for a loop whose kernels are built if it runs long, or 0 if there is no
   * room.
   */
  long newLoop(DeferredKernel kernel);

  /** Returns the number in a loop's ticket. */
  int numberOf(long ticket);
}
