package io.magicdiv.maven;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.Settings;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import io.magicdiv.formats.ProfileFile;
import io.magicdiv.offline.ClassStep;
import io.magicdiv.offline.JavaRelease;
import io.magicdiv.offline.OfflineRewriter;
import io.magicdiv.offline.Summary;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Rewrites the project's packaged archives in place, so that their divisions run faster. */
@Mojo(name = "rewrite", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
public final class RewriteMojo extends BaseMojo {
  private static final Set<String> PHASES_FROM_PACKAGE =
      Set.of(
          "package",
          "pre-integration-test",
          "integration-test",
          "post-integration-test",
          "verify",
          "install",
          "deploy");
  private static final Set<String> TYPES_THAT_DO_NOT_SHIP =
      Set.of("test-jar", "java-source", "javadoc");

  /** The oldest Java release that will run the classes, if that is later than the project's. */
  @Parameter(property = "magicdiv.release")
  @Nullable String release;

  /** The processors that will run the classes: x86_64 or aarch64. */
  @Parameter(property = "magicdiv.architecture")
  String architecture = "x86_64";

  /** More archives to rewrite: those that the build makes but does not attach to the project. */
  @Parameter List<File> archives = List.of();

  @Parameter(defaultValue = "${project.artifact}", readonly = true)
  @Nullable Artifact artifact;

  @Parameter(defaultValue = "${project.attachedArtifacts}", readonly = true)
  List<Artifact> attachedArtifacts = List.of();

  @Parameter(defaultValue = "${project.build.directory}", readonly = true)
  @Nullable File buildDirectory;

  @Parameter(defaultValue = "${project.build.outputDirectory}", readonly = true)
  @Nullable File classesDirectory;

  /** Empty when the goal is named on the command line. */
  @Parameter(defaultValue = "${mojoExecution.lifecyclePhase}", readonly = true)
  String boundPhase = "";

  @Override
  void run() throws IOException, MojoFailureException {
    List<Path> packaged = packaged();
    EarlierBuilds earlier =
        new EarlierBuilds(
            requireNonNull(buildDirectory).toPath(), requireNonNull(classesDirectory).toPath());
    try {
      process(packaged, earlier);
    } finally {
      if (!packaged.isEmpty()) {
        earlier.expirePackaging();
      }
    }
  }

  private void process(List<Path> packaged, EarlierBuilds earlier)
      throws IOException, MojoFailureException {
    // Skipping promises the compiler's classes, so it needs this check too. A second execution in
    // one build does not: what it would find is the first one's work.
    if (!getPluginContext().containsKey(EarlierBuilds.class.getName())) {
      earlier.refuseLeftovers(packaged);
    }
    if (skip) {
      getLog().info(SKIPPING);
    } else if (!packaged.isEmpty()) {
      rewrite(packaged, earlier);
    } else if (PHASES_FROM_PACKAGE.contains(boundPhase)
        || requireNonNull(artifact).getType().equals("pom")) {
      getLog().info("Skipping, because the project has packaged no jar, war or ear.");
    } else {
      throw new MojoFailureException(
          "The rewrite goal works on the packaged jar or war, and there is none yet. "
              + (boundPhase.isEmpty()
                  ? "Run 'mvn package magicdiv:rewrite'."
                  : "Remove <phase>" + boundPhase + "</phase> from its execution."));
    }
  }

  @SuppressWarnings("unchecked") // Maven's plugin context is a raw map.
  private void rewrite(List<Path> packaged, EarlierBuilds earlier) throws IOException {
    Summary summary = new Summary(getLog()::warn);
    ClassStep step = new ClassStep(settings(), filter(), summary);
    getPluginContext().put(EarlierBuilds.class.getName(), true);
    try (OfflineRewriter rewriter = new OfflineRewriter(step)) {
      for (Path archive : packaged) {
        getLog().info("Rewriting " + archive);
        rewriter.rewrite(archive, archive);
      }
    } finally {
      earlier.record(summary.changedClassNames());
    }
    step.warnings().forEach(getLog()::warn);
    Set<String> kept = step.alreadyRewritten();
    if (!kept.isEmpty()) {
      getLog()
          .warn(
              "These settings do not apply to classes that were already rewritten: "
                  + EarlierBuilds.someOf(kept));
    }
    if (check) {
      getLog().warn("Check mode is slow. Do not ship this build.");
    }
    getLog().info(summary.toString());
    step.releaseAdvice().forEach(getLog()::info);
  }

  private List<Path> packaged() {
    List<Path> files = new ArrayList<>();
    archiveOf(requireNonNull(artifact)).ifPresent(files::add);
    Path built = requireNonNull(buildDirectory).toPath().normalize();
    for (Artifact attached : attachedArtifacts) {
      // A file that is attached from elsewhere may be a source, which no build should change.
      archiveOf(attached).filter(file -> file.startsWith(built)).ifPresent(files::add);
    }
    archives.forEach(file -> files.add(file.toPath().normalize()));
    return files.stream().distinct().toList();
  }

  /** Before packaging, an artifact's file is absent or is the directory of classes. */
  private static Optional<Path> archiveOf(Artifact artifact) {
    return Optional.ofNullable(artifact.getFile())
        .filter(file -> !TYPES_THAT_DO_NOT_SHIP.contains(artifact.getType()))
        .map(file -> file.toPath().normalize())
        .filter(file -> Files.isRegularFile(file) && OfflineRewriter.isArchive(file));
  }

  /** Each class's version already says which release the project compiled it for. */
  private Settings settings() throws IOException {
    File file = profileFile();
    Profile recorded = file == null ? Profile.empty() : ProfileFile.read(file.toPath());
    int oldest = release == null ? 0 : JavaRelease.parse(release);
    return new Settings(Target.hotSpot(oldest, Architecture.named(architecture)), recorded, check);
  }
}
