package io.magicdiv.maven;

import io.magicdiv.core.ClassFilter;
import io.magicdiv.core.Settings;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import io.magicdiv.formats.AtomicFile;
import io.magicdiv.offline.ClassStep;
import io.magicdiv.offline.OfflineRewriter;
import io.magicdiv.offline.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.maven.plugin.MojoFailureException;

/**
 * Keeps one build's output out of the next. The jar plugin reuses a jar that is newer than its
 * inputs, which after rewriting holds our classes; Shade would then copy those, and Spring Boot
 * would keep the whole jar. So each build makes the next one package afresh, and notes which
 * classes it changed, so that the next can tell if that failed. Nothing is ever restored from a
 * copy, which could be stale.
 */
record EarlierBuilds(Path buildDirectory, Path classesDirectory) {
  /** Fails if the archives hold classes that an earlier build rewrote. */
  void refuseLeftovers(List<Path> archives) throws IOException, MojoFailureException {
    Set<String> unpackaged =
        rewrittenIn(Files.isDirectory(classesDirectory) ? List.of(classesDirectory) : List.of());
    // Only 0.1.0 made this directory, and the compiler does not replace what it rewrote.
    if (!unpackaged.isEmpty() && Files.exists(buildDirectory.resolve("magicdiv-originals"))) {
      throw new MojoFailureException(
          classesDirectory
              + " holds classes that magicdiv 0.1.0 rewrote, which can give wrong results: "
              + someOf(unpackaged)
              + ". Run 'mvn clean' once.");
    }
    Set<String> leftovers = recorded();
    leftovers.removeAll(unpackaged);
    if (!leftovers.isEmpty()) {
      leftovers.retainAll(rewrittenIn(archives));
    }
    if (!leftovers.isEmpty()) {
      throw new MojoFailureException(
          "Packaging reused classes that an earlier build rewrote: "
              + someOf(leftovers)
              + ". Run 'mvn clean'; if this recurs, set forceCreation for maven-jar-plugin.");
    }
  }

  /** Notes the classes that this build changed. */
  void record(Set<String> changed) throws IOException {
    Set<String> names = recorded();
    names.addAll(changed);
    AtomicFile.write(list(), file -> Files.write(file, names));
  }

  /**
   * Makes the next build package afresh. That matters even if this one changed nothing, since its
   * jar may hold copies of what other modules rewrote.
   */
  void expirePackaging() throws IOException {
    // The jar plugin writes this input anew if it is absent, unless it is told to leave it out.
    // Backdating the jar would do too, but would hide it from tools that copy newer files.
    if (!Files.deleteIfExists(buildDirectory.resolve("maven-archiver/pom.properties"))
        && Files.isDirectory(classesDirectory)) {
      // A second ahead, for file systems that keep whole seconds.
      Files.setLastModifiedTime(classesDirectory, FileTime.from(Instant.now().plusSeconds(1)));
    }
  }

  static String someOf(Set<String> names) {
    return names.iterator().next()
        + (names.size() > 1 ? " and " + (names.size() - 1) + " more" : "");
  }

  private Path list() {
    return buildDirectory.resolve("magicdiv-rewritten.txt");
  }

  private Set<String> recorded() throws IOException {
    return new TreeSet<>(Files.exists(list()) ? Files.readAllLines(list()) : List.of());
  }

  /** Excludes every class, so that none is analysed. */
  private static Set<String> rewrittenIn(List<Path> inputs) throws IOException {
    ClassStep step =
        new ClassStep(
            Settings.of(Target.hotSpot(0, Architecture.X86_64)),
            new ClassFilter("*", "*"),
            new Summary(warning -> {}));
    try (OfflineRewriter scanner = new OfflineRewriter(step)) {
      for (Path input : inputs) {
        scanner.scan(input);
      }
    }
    return step.alreadyRewritten();
  }
}
