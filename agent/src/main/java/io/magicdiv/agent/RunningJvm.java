package io.magicdiv.agent;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.magicdiv.core.planning.Architecture;
import io.magicdiv.core.planning.Target;
import io.magicdiv.core.planning.Vectors;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/** The JVM that the agent is in. */
final class RunningJvm implements Target {
  private volatile @Nullable Vectors vectors;

  @Override
  public int release() {
    return Runtime.version().feature();
  }

  @Override
  public Architecture architecture() {
    return Architecture.of(System.getProperty("os.arch", ""));
  }

  /** HotSpot calls itself an emulated client under any option that leaves it only plain C1. */
  @Override
  public boolean optimises() {
    String mode = System.getProperty("java.vm.info", "");
    return System.getProperty("java.vm.name", "").contains("Server VM")
        && !mode.contains("interpreted mode")
        && !mode.contains("emulated-client");
  }

  @Override
  public Vectors vectors() {
    Vectors known = vectors;
    if (known == null) {
      // The management API takes tens of milliseconds to start, and a run-time image may lack it.
      boolean canAsk =
          architecture() == Architecture.X86_64
              && ModuleLayer.boot().findModule("jdk.management").isPresent();
      known = canAsk ? Flags.vectors() : Vectors.NONE;
      vectors = known;
    }
    return known;
  }

  @Override
  public boolean isExact() {
    return true;
  }

  private static final class Flags {
    static Vectors vectors() {
      int avx = Integer.parseInt("0" + flag("UseAVX"));
      boolean vectorises =
          flag("UseSuperWord").equals("true")
              && !flag("UseJVMCICompiler").equals("true")
              && flag("TieredStopAtLevel").equals("4")
              && Integer.parseInt("0" + flag("MaxVectorSize")) >= 32;
      return !vectorises || avx < 2 ? Vectors.NONE : avx == 2 ? Vectors.AVX2 : Vectors.AVX512;
    }

    /** Returns the empty string for a flag that this JVM lacks or hides. */
    private static String flag(String name) {
      try {
        return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .getVMOption(name)
            .getValue();
      } catch (IllegalArgumentException e) {
        return "";
      }
    }
  }
}
