package io.magicdiv.agent;

import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What the agent does to the classes that it is allowed to touch. */
interface ClassJob {
  /** Hears of a class that already calls the agent. */
  void arrivesHooked(byte[] bytes);

  /**
   * Returns whether the class may need {@link #transform}. This takes little stack, and loads
   * nothing.
   */
  boolean concerns(String className, ClassScan scan);

  /** Returns the class's new bytes, or null to leave it as it is. */
  byte @Nullable [] transform(String className, ClassLoader loader, byte[] bytes, ClassScan scan)
      throws MalformedClassException;

  /** Notes a class that loads unchanged because it could not be read. */
  void passOver(String className, String cause);

  /** Writes the results so far. Only one thread calls it at a time. */
  void save() throws IOException;

  /** Says what is left to say as the JVM exits. */
  void finish();
}
