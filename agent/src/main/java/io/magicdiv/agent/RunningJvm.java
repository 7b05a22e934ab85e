package io.magicdiv.agent;

import com.sun.management.HotSpotDiagnosticMXBean;
import io.magicdiv.agent.jdk.VM;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import io.magicdiv.core.target.Vectors;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JVM that the agent is in.
 *
 * @param obstacle why nothing will be rewritten, in words; or else empty
 */
record RunningJvm(Target target, String obstacle, boolean hasNativeAgent) {
  /**
   * Call it before the program starts: on the program's threads, starting the management API could
   * fail, and break it for good.
   */
  static RunningJvm describe() {
    String[] arguments = VM.getRuntimeArguments();
    JvmOptions options = new JvmOptions(arguments == null ? List.of() : List.of(arguments));
    Architecture architecture = Architecture.of(System.getProperty("os.arch", ""));
    String name = System.getProperty("java.vm.name", "");
    // A run-time image may lack the module.
    Flags flags =
        name.contains("Server VM") && ModuleLayer.boot().findModule("jdk.management").isPresent()
            ? new Flags()
            : null;
    String obstacle =
        !name.contains("Server VM")
            ? "this JVM is not HotSpot with C2, but " + name
            : withoutC2(options, flags, System.getProperty("java.vm.info", ""));
    Target.Execution execution =
        !obstacle.isEmpty()
            ? Target.Execution.WITHOUT_C2
            : options.hasDebugger() ? Target.Execution.DEBUGGED : Target.Execution.OPTIMISED;
    Vectors vectors =
        flags != null && architecture == Architecture.X86_64 ? flags.vectors() : Vectors.NONE;
    if (execution == Target.Execution.DEBUGGED) {
      obstacle = "a debugger's agent is loaded";
    } else if (obstacle.isEmpty() && architecture == Architecture.OTHER) {
      obstacle = "no sequence is known for this processor";
    }
    return new RunningJvm(
        new Target(Runtime.version().feature(), architecture, execution, vectors, true),
        obstacle,
        options.hasNativeAgent());
  }

  /** Some releases say so in {@code java.vm.info}, and some only in their flags. */
  private static String withoutC2(JvmOptions options, @Nullable Flags flags, String info) {
    if (flag("UseJVMCICompiler", "false", options, flags).equals("true")
        || options.flag("UseGraalJIT", "false").equals("true")) {
      return "another compiler has taken the place of C2";
    }
    boolean isOff =
        info.contains("interpreted mode")
            || info.contains("emulated-client")
            || flag("UseCompiler", "true", options, flags).equals("false")
            || flag("CompilationMode", "", options, flags).equals("quick-only")
            || flag("NeverActAsServerClassMachine", "false", options, flags).equals("true")
                && options.flag("TieredCompilation", "").isEmpty()
                && options.flag("CompilationMode", "").isEmpty()
            || !flag("TieredStopAtLevel", "4", options, flags).equals("4");
    return isOff ? "C2 is switched off" : "";
  }

  private static String flag(
      String name, String byDefault, JvmOptions options, @Nullable Flags flags) {
    String value = flags == null ? "" : flags.get(name);
    return value.isEmpty() ? options.flag(name, byDefault) : value;
  }

  private static final class Flags {
    private final HotSpotDiagnosticMXBean bean =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);

    Vectors vectors() {
      int avx = Integer.parseInt("0" + get("UseAVX"));
      boolean vectorises =
          get("UseSuperWord").equals("true") && Integer.parseInt("0" + get("MaxVectorSize")) >= 32;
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
