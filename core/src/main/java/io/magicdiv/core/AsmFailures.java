package io.magicdiv.core;

import io.magicdiv.core.scan.MalformedClassException;
import org.objectweb.asm.ClassReader;

/** ASM trusts its input, and may throw anything at a class that makes no sense. */
final class AsmFailures {
  private AsmFailures() {}

  /** Returns normally if the failure did not arise in ASM, and so is a fault of this package's. */
  static void blameInput(Throwable failure) throws MalformedClassException {
    for (StackTraceElement frame : failure.getStackTrace()) {
      if (frame.getClassName().startsWith(ClassReader.class.getPackageName())) {
        break;
      }
      if (!frame.getClassName().startsWith("java.") && !frame.getClassName().startsWith("jdk.")) {
        return;
      }
    }
    throw new MalformedClassException("unreadable class file: " + failure);
  }
}
