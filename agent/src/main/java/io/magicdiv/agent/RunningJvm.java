package io.magicdiv.agent;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import io.magicdiv.core.target.Vectors;
import java.lang.management.ManagementFactory;

/** Describes the JVM that the agent is in. */
final class RunningJvm {
  private RunningJvm() {}

  /**
   * Call it before the program starts: on the program's threads, starting the management API could
   * fail, and break it for good.
   */
  static Target describe() {
    Architecture architecture = Architecture.of(System.getProperty("os.arch", ""));
    // HotSpot calls itself an emulated client under any option that leaves it only plain C1.
    String mode = System.getProperty("java.vm.info", "");
    boolean optimises =
        System.getProperty("java.vm.name", "").contains("Server VM")
            && !mode.contains("interpreted mode")
            && !mode.contains("emulated-client");
    Vectors vectors = Vectors.NONE;
    // A run-time image may lack the module.
    if (optimises && ModuleLayer.boot().findModule("jdk.management").isPresent()) {
      Flags flags = new Flags();
      optimises =
          flags.get("UseCompiler").equals("true") && flags.get("TieredStopAtLevel").equals("4");
      vectors = architecture == Architecture.X86_64 ? flags.vectors() : Vectors.NONE;
    }
    return new Target(Runtime.version().feature(), architecture, optimises, vectors, true);
  }

  private static final class Flags {
    private final HotSpotDiagnosticMXBean bean =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);

    Vectors vectors() {
      int avx = Integer.parseInt("0" + get("UseAVX"));
      boolean vectorises =
          get("UseSuperWord").equals("true")
              && !get("UseJVMCICompiler").equals("true")
              && Integer.parseInt("0" + get("MaxVectorSize")) >= 32;
      return !vectorises || avx < 2 ? Vectors.NONE : avx == 2 ? Vectors.AVX2 : Vectors.AVX512;
    }

    /** Returns the empty string for a flag that this JVM lacks or hides. */
    String get(String name) {
      try {
        return bean.getVMOption(name).getValue();
      } catch (IllegalArgumentException e) {
        return "";
      }
    }
  }
}
