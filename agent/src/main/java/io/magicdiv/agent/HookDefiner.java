package io.magicdiv.agent;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.jar.JarFile;

/**
 * Defines the hooks in {@code java.lang}. Appending to the boot class path would cost class data
 * sharing, and opening the package to the agent would open it to the program, whose module it
 * shares. No class that uses them may be loaded before this has run.
 */
final class HookDefiner extends ClassLoader {
  // The build relocates these names along with the classes.
  static final String SITE_HOOK = "io/magicdiv/agent/hook/MagicDivSite";
  static final String LOOP_HOOK = "io/magicdiv/agent/hook/MagicDivLoop";

  private static final String GATE = "io/magicdiv/agent/hook/MagicDivGate";

  private HookDefiner() {
    super(null);
  }

  /** Defines the hooks, and returns the class file of one. */
  static byte[] define(Instrumentation instrumentation) throws Exception {
    ProtectionDomain domain = HookDefiner.class.getProtectionDomain();
    byte[] opener;
    List<byte[]> hooks = new ArrayList<>();
    try (JarFile jar = new JarFile(new File(domain.getCodeSource().getLocation().toURI()))) {
      opener = read(jar, "io/magicdiv/agent/LangOpener");
      for (String name :
          List.of(
              SITE_HOOK,
              LOOP_HOOK,
              LOOP_HOOK.concat("$Workspace"),
              LOOP_HOOK.concat("$Watcher"),
              LOOP_HOOK.concat("$Timed"),
              GATE,
              GATE.concat("$Decoy"))) {
        hooks.add(read(jar, name));
      }
    }
    HookDefiner loader = new HookDefiner();
    instrumentation.redefineModule(
        Object.class.getModule(),
        Set.of(),
        Map.of(),
        Map.of("java.lang", Set.of(loader.getUnnamedModule())),
        Set.of(),
        Map.of());
    Callable<?> opening =
        (Callable<?>)
            loader
                .defineClass(null, opener, 0, opener.length, domain)
                .getConstructor()
                .newInstance();
    MethodHandles.Lookup lookup = (MethodHandles.Lookup) opening.call();
    for (byte[] hook : hooks) {
      lookup.defineClass(hook);
    }
    return hooks.get(0);
  }

  private static byte[] read(JarFile jar, String name) throws IOException {
    return jar.getInputStream(jar.getEntry(name.concat(".class"))).readAllBytes();
  }
}
