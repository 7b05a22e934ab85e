package io.magicdiv.core.target;

import java.util.Locale;

/** The processor family that will run the code. */
public enum Architecture {
  X86_64,
  /** Gets the scalar integer sequences only. */
  AARCH64,
  /** Gets nothing, as no sequence is known to win there. */
  OTHER;

  /** Returns the architecture for a name such as the {@code os.arch} property gives. */
  public static Architecture of(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "x86_64", "x86-64", "amd64", "x64" -> X86_64;
      case "aarch64", "arm64" -> AARCH64;
      default -> OTHER;
    };
  }

  /** Returns the architecture that a user asks for, or throws if nothing would be done for it. */
  public static Architecture named(String name) {
    Architecture architecture = of(name);
    if (architecture == OTHER) {
      throw new IllegalArgumentException(
          "the architecture must be x86_64 or aarch64, not '" + name + "'");
    }
    return architecture;
  }
}
