package io.magicdiv.agent;

import io.magicdiv.agent.jdk.Unsafe;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URISyntaxException;
import java.util.Enumeration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Defines the hooks, and what runs behind them, in {@code java.base}. Appending to the boot class
 * path would cost class data sharing. No class that uses them may be loaded before this has run.
 */
final class BootClasses {
  /** The build relocates these names along with the classes. */
  static final String RECORDER = "io/magicdiv/agent/hook/MagicDivRecorder";

  private static final String CARRIERS = "io/magicdiv/agent/hook/MagicDivCarriers";
  private static final String DIVIDING = "io/magicdiv/agent/runtime/Operations";

  /** Each must be defined before the classes that extend it. */
  private static final List<String> SUPERCLASSES =
      List.of(
          "io/magicdiv/agent/runtime/Intrinsics",
          "io/magicdiv/agent/runtime/Threads",
          "io/magicdiv/agent/runtime/Gate",
          "io/magicdiv/agent/runtime/Slot",
          "io/magicdiv/agent/runtime/Form",
          "io/magicdiv/agent/runtime/Rows",
          "io/magicdiv/agent/runtime/Racing",
          "io/magicdiv/agent/runtime/Kernel");

  private static final int VIRTUAL_THREADS_SINCE = 19;

  private BootClasses() {}

  /**
   * Defines and initialises them, so that no thread of the program has to. Returns a class file
   * that divides.
   */
  static byte[] define(Instrumentation instrumentation, boolean records)
      throws IOException, URISyntaxException, ClassNotFoundException {
    Module own = BootClasses.class.getModule();
    instrumentation.redefineModule(
        Object.class.getModule(),
        Set.of(),
        Map.of(
            "jdk.internal.vm", Set.of(own, Instrumentation.class.getModule()),
            "jdk.internal.misc", Set.of(own),
            "jdk.internal.access", Set.of(own),
            "jdk.internal.reflect", Set.of(own)),
        Map.of(),
        Set.of(),
        Map.of());
    try (JarFile jar =
        new JarFile(
            new File(
                BootClasses.class.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
      Set<String> names = new LinkedHashSet<>(SUPERCLASSES);
      for (Enumeration<JarEntry> entries = jar.entries(); entries.hasMoreElements(); ) {
        String entry = entries.nextElement().getName();
        if (entry.startsWith("j") && entry.endsWith(".class")) {
          names.add(entry.substring(0, entry.length() - ".class".length()));
        }
      }
      names.remove(records ? "" : RECORDER);
      names.remove(Runtime.version().feature() >= VIRTUAL_THREADS_SINCE ? "" : CARRIERS);
      for (String name : names) {
        byte[] bytes = read(jar, name);
        Unsafe.getUnsafe().defineClass(null, bytes, 0, bytes.length, null, null);
      }
      for (String name : names) {
        Class.forName(name.replace('/', '.'), true, null);
      }
      return read(jar, DIVIDING);
    }
  }

  private static byte[] read(JarFile jar, String name) throws IOException {
    return jar.getInputStream(jar.getEntry(name + ".class")).readAllBytes();
  }
}
