package io.magicdiv.agent;

import io.magicdiv.core.classfile.ClassScan;
import io.magicdiv.core.classfile.MalformedClassException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What the agent does to the classes that it is allowed to touch. */
interface ClassJob {
  /** Returns the class's new bytes, or null to leave it as it is. */
  byte @Nullable [] transform(String className, ClassLoader loader, byte[] bytes, ClassScan scan)
      throws MalformedClassException;

  /** Notes a class that loads unchanged because it could not be read. */
  void passOver(String className, String cause);

  /** Writes the results as the JVM exits. */
  void finish() throws IOException;
}
