package io.magicdiv.maven;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.ClassFilter;
import io.magicdiv.core.Settings;
import io.magicdiv.core.planning.Architecture;
import io.magicdiv.core.planning.Target;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.formats.ProfileFile;
import io.magicdiv.offline.ClassStep;
import io.magicdiv.offline.Summary;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Rewrites the project's compiled classes in place, so that their divisions run faster. */
@Mojo(name = "rewrite", defaultPhase = LifecyclePhase.PROCESS_CLASSES, threadSafe = true)
public final class RewriteMojo extends AbstractMojo {
  /** Leaves the classes as the compiler wrote them. */
  @Parameter(property = "magicdiv.skip")
  boolean skip;

  /** Makes each rewritten division check its result against the original instruction. */
  @Parameter(property = "magicdiv.check")
  boolean check;

  /** The oldest Java release that will run the classes, if that is later than the project's. */
  @Parameter(property = "magicdiv.release")
  int release;

  /** The processors that will run the classes: x86_64 or aarch64. */
  @Parameter(property = "magicdiv.architecture")
  String architecture = "x86_64";

  /** The classes to rewrite, as patterns that are separated by colons. */
  @Parameter(property = "magicdiv.includes")
  String includes = "*";

  /** The classes to leave alone, as patterns that are separated by colons. */
  @Parameter(property = "magicdiv.excludes")
  String excludes = "";

  /** A profile from the agent's record option. */
  @Parameter(property = "magicdiv.profile")
  @Nullable File profile;

  @Parameter(defaultValue = "${project.build.outputDirectory}", readonly = true)
  @Nullable File classesDirectory;

  @Parameter(defaultValue = "${project.build.directory}/magicdiv-originals", readonly = true)
  @Nullable File originalsDirectory;

  @Override
  public void execute() throws MojoFailureException {
    Path classes = requireNonNull(classesDirectory).toPath();
    CompiledClasses compiled =
        new CompiledClasses(classes, requireNonNull(originalsDirectory).toPath());
    try {
      if (skip) {
        getLog().info("Skipping, because magicdiv.skip is set.");
        compiled.update((place, original) -> Optional.empty());
      } else if (!Files.isDirectory(classes)) {
        getLog().info("Skipping, because there is no " + classes + ".");
      } else {
        Summary summary = new Summary(getLog()::warn);
        ClassStep step = new ClassStep(settings(), new ClassFilter(includes, excludes), summary);
        compiled.update((place, original) -> Optional.ofNullable(step.rewrite(place, original)));
        getLog().info(summary.toString());
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new MojoFailureException(e.getMessage(), e);
    }
  }

  /** Each class's version already says which release the project compiled it for. */
  private Settings settings() throws IOException {
    Profile recorded = profile == null ? Profile.empty() : ProfileFile.read(profile.toPath());
    return new Settings(Target.hotSpot(release, Architecture.named(architecture)), recorded, check);
  }
}
