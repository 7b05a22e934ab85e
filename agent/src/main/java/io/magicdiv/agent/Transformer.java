package io.magicdiv.agent;

import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import java.lang.instrument.ClassFileTransformer;
import java.net.URL;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Picks the classes to work on, and sees to it that any failure leaves a class as it was. */
final class Transformer implements ClassFileTransformer {
  /** The core verifies what it writes in a loader of its own. */
  private static final String OWN_PREFIX = "io.magicdiv.agent.";

  private static final ClassLoader OWN_LOADER = Transformer.class.getClassLoader();

  private final AgentOptions options;
  private final ClassJob job;
  private final ClassLoader platform;

  Transformer(AgentOptions options, ClassJob job, ClassLoader platform) {
    this.platform = platform;
    this.options = options;
    this.job = job;
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (loader == null
        || loader == platform
        || module.isNamed() && isJdkTool(module, domain)
        || loader == OWN_LOADER
        || loader.getClass().getName().startsWith(OWN_PREFIX)) {
      return null;
    }
    String name = internalName == null ? "(unnamed class)" : internalName.replace('/', '.');
    try {
      if (internalName == null && !ClassScan.of(bytes).isTooNew()) {
        name = ClassScan.nameOf(bytes);
      }
      if (options.filter().accepts(name)) {
        return transform(name, loader, bytes);
      } else if (redefined != null) {
        job.arrivesHooked(bytes);
      }
    } catch (MalformedClassException e) {
      job.passOver(name, String.valueOf(e.getMessage()));
    } catch (RuntimeException | LinkageError e) {
      Console.failed("left " + name + " unchanged", e);
      job.passOver(name, "internal error: " + e);
    }
    return null;
  }

  private byte @Nullable [] transform(String name, ClassLoader loader, byte[] bytes)
      throws MalformedClassException {
    ClassScan scan = ClassScan.of(bytes);
    if (scan.hooked()) {
      job.arrivesHooked(bytes);
    }
    String refusal = scan.refusal();
    if (refusal == null && !job.concerns(name, scan)) {
      return null;
    }
    if (refusal != null || !StackProbe.hasRoom()) {
      job.passOver(name, refusal == null ? "loaded near the end of a thread's stack" : refusal);
      return null;
    }

    byte[] changed = job.transform(name, loader, bytes, scan);
    Path directory = options.dump();
    if (changed != null && directory != null) {
      new Dump(directory, name, changed).write();
    }
    return changed;
  }

  /** The application class loader defines some of the JDK, such as its compiler. */
  private static boolean isJdkTool(Module module, @Nullable ProtectionDomain domain) {
    URL location =
        domain == null || domain.getCodeSource() == null
            ? null
            : domain.getCodeSource().getLocation();
    return module.getName().startsWith("jdk.")
        && location != null
        && location.getProtocol().equals("jrt");
  }
}
