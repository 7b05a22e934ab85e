package io.magicdiv.agent.live;

/** The class that a site or a loop is in. */
public interface Origin {
  /** Returns false if a native agent may have changed the class since it got its hooks. */
  boolean isAsWritten();
}
