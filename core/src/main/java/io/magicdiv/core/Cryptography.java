package io.magicdiv.core;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Knows the packages of well-known cryptography libraries. They take care that time does not depend
 * on secrets, and a guard or a table of divisors would undo that.
 */
final class Cryptography {
  private static final List<String> PACKAGES =
      List.of(
          "org.bouncycastle.",
          "org.spongycastle.",
          "org.conscrypt.",
          "com.google.crypto.",
          "com.amazon.corretto.crypto.",
          "com.amazonaws.encryptionsdk.",
          "software.amazon.cryptography.",
          "org.apache.commons.crypto.",
          "org.apache.milagro.",
          "org.apache.tuweni.crypto.",
          "org.wildfly.openssl.",
          "org.mozilla.jss.",
          "org.springframework.security.crypto.",
          "org.whispersystems.",
          "org.signal.libsignal.",
          "org.mindrot.",
          "org.cryptomator.",
          "org.abstractj.kalium.",
          "com.goterl.lazysodium.",
          "com.southernstorm.noise.",
          "com.lambdaworks.crypto.",
          "com.password4j.",
          "com.wolfssl.",
          "com.nimbusds.jose.crypto.",
          "com.jcraft.jsch.jbcrypt.",
          "at.favre.lib.crypto.",
          "net.i2p.crypto.",
          "cafe.cryptography.",
          "gnu.crypto.",
          "iaik.security.");

  private Cryptography() {}

  /**
   * Returns the library's package, with no last dot, or null. Shading may have put it below
   * another.
   */
  static @Nullable String packageOf(String className) {
    for (String name : PACKAGES) {
      int at = className.indexOf(name);
      if (at == 0 || at > 0 && className.charAt(at - 1) == '.') {
        return name.substring(0, name.length() - 1);
      }
    }
    return null;
  }
}
