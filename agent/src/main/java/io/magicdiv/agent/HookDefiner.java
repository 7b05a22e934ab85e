package io.magicdiv.agent;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.jar.JarFile;

/**
 * Defines the hook in {@code java.lang}. Appending to the boot class path would cost class data
 * sharing, and opening the package to the agent would open it to the program, whose module it
 * shares. No class that uses the hook may be loaded before this has run.
 */
final class HookDefiner extends ClassLoader {
  /** The build relocates this name along with the class. */
  static final String HOOK = "io/magicdiv/agent/hook/MagicDivSite";

  private HookDefiner() {
    super(null);
  }

  /** Defines the hook, and returns its class file. */
  static byte[] define(Instrumentation instrumentation) throws Exception {
    ProtectionDomain domain = HookDefiner.class.getProtectionDomain();
    byte[] opener;
    byte[] hook;
    try (JarFile jar =
        new JarFile(
            new File(
                HookDefiner.class.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
      opener =
          jar.getInputStream(jar.getEntry("io/magicdiv/agent/LangOpener.class")).readAllBytes();
      hook = jar.getInputStream(jar.getEntry(HOOK.concat(".class"))).readAllBytes();
    }
    HookDefiner loader = new HookDefiner();
    instrumentation.redefineModule(
        Object.class.getModule(),
        Set.of(),
        Map.of(),
        Map.of("java.lang", Set.of(loader.getUnnamedModule())),
        Set.of(),
        Map.of());
    Callable<?> lookup =
        (Callable<?>)
            loader
                .defineClass(null, opener, 0, opener.length, domain)
                .getConstructor()
                .newInstance();
    ((MethodHandles.Lookup) lookup.call()).defineClass(hook);
    return hook;
  }
}
