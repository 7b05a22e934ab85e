package io.magicdiv.core;

import org.jspecify.annotations.Nullable;

/** The class loader that a class is about to be defined in. */
public interface Host {
  /** Stands for whichever loader will get a class that is rewritten ahead of time. */
  Host OFFLINE =
      new Host() {
        @Override
        public boolean resolves(String internalName) {
          return true;
        }

        @Override
        public @Nullable String hook() {
          return null;
        }

        @Override
        public int newSite() {
          return -1;
        }
      };

  /** Returns whether the loader gives the JDK's class for a name in {@code java/lang}. */
  boolean resolves(String internalName);

  /**
   * Returns the internal name of the class that sites call to reach the agent, or null if they may
   * not.
   */
  @Nullable String hook();

  /** Returns a number that no other site has, or a negative one if none is left. */
  int newSite();
}
