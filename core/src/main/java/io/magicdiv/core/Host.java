package io.magicdiv.core;

/** The agent, and the class loader that a class is about to be defined in. */
public interface Host {
  /** Returns the internal name of the class that live and recorded sites call. */
  String siteHook();

  /**
   * Returns the internal name of the class that outlined loops call, and that their kernels extend.
   */
  String loopHook();

  boolean allowsLiveSites();

  /** Returns whether the loader gives the JDK's class for a name in {@code java/lang}. */
  boolean resolves(String internalName);

  /** Returns a number that no other site or loop has, or a negative one if none is left. */
  int newSite();

  /** As {@link #newSite}, for a loop whose kernel is to be built if it runs long. */
  int newLoop(DeferredKernel kernel);
}
