package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.Outcome;
import io.magicdiv.core.Rewriter;
import io.magicdiv.core.Settings;
import io.magicdiv.core.SiteReport;
import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import io.magicdiv.core.target.Vectors;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rewrites real code: the running JDK, and the jars that the corpus profile fetches. */
@Tag("corpus")
class CorpusIT {
  private static final Path TEST_CLASSES = Path.of("target/test-classes");

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyChangedClassOfTheJarsVerifies(boolean forced) throws Exception {
    Path corpus = Path.of("target/corpus");
    List<Path> jars = Jvm.files(corpus).stream().map(corpus::resolve).toList();
    assertThat(jars).hasSizeGreaterThan(25);
    int total = 0;
    int unlinked = 0;
    for (Path jar : jars) {
      Path changed = directory.resolve(jar.getFileName());
      try (FileSystem zip = FileSystems.newFileSystem(jar)) {
        List<String> names = rewrite(zip.getPath("/"), changed, forced);
        // Unpacked, since a signed or sealed package cannot mix classes from two places.
        copyMissing(zip.getPath("/"), changed);
        String expected = link(names, "-cp", Jvm.path(TEST_CLASSES, jar, jars));
        assertThat(link(names, "-cp", Jvm.path(TEST_CLASSES, changed, jars)))
            .as(jar.toString())
            .isEqualTo(expected);
        total += names.size();
        unlinked += (int) expected.lines().count();
      }
    }
    System.out.printf(
        "%d jars, %d classes changed; %d of those need a library that is absent%n",
        jars.size(), total, unlinked);
    assertThat(total - unlinked).isGreaterThan(forced ? 100 : 30);
  }

  @Test
  void everyClassOfTheJarsThatTheAgentChangesVerifies() throws Exception {
    Path corpus = Path.of("target/corpus");
    List<Path> jars = Jvm.files(corpus).stream().map(corpus::resolve).toList();
    Path dump = directory.resolve("dump");
    for (Path jar : jars) {
      List<String> names = new ArrayList<>();
      try (FileSystem zip = FileSystems.newFileSystem(jar)) {
        for (Path file : classFiles(zip.getPath("/"))) {
          byte[] bytes = Files.readAllBytes(zip.getPath("/").resolve(file));
          if (ClassScan.of(bytes).divides()) {
            names.add(ClassScan.nameOf(bytes));
          }
        }
      }
      List<String> classPath = List.of("-cp", Jvm.path(TEST_CLASSES, jar, jars));
      assertThat(link(names, Jvm.agent("dump=" + dump), classPath))
          .as(jar.toString())
          .isEqualTo(link(names, classPath));
    }
    System.out.printf(
        "%d jars, %d classes changed by the agent%n", jars.size(), Jvm.files(dump).size());
    assertThat(Jvm.files(dump)).hasSizeGreaterThan(500);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theRewrittenJdkVerifiesAndItsCompilerWritesTheSameBytes(boolean forced) throws Exception {
    List<String> names = new ArrayList<>();
    List<String> patches = new ArrayList<>();
    for (ModuleReference module : ModuleFinder.ofSystem().findAll()) {
      String name = module.descriptor().name();
      List<String> changed =
          rewrite(Path.of(URI.create("jrt:/" + name)), directory.resolve(name), forced);
      names.addAll(changed);
      patches.addAll(
          changed.isEmpty()
              ? List.of()
              : List.of("--patch-module", name + "=" + directory.resolve(name)));
    }
    System.out.printf(
        "JDK %s: %d classes changed in %d modules%n",
        Runtime.version(), names.size(), patches.size() / 2);
    List<Object> options =
        List.of(
            "--add-modules",
            "ALL-SYSTEM",
            "-XX:+UnlockExperimentalVMOptions",
            "-XX:+EnableJVMCI",
            "-cp",
            TEST_CLASSES);
    assertThat(link(names, options, patches)).isEmpty();
    assertThat(names).anyMatch(name -> name.startsWith(forced ? "com.sun.tools.javac." : "java."));

    Path sources = Path.of("../core/src/main/java");
    List<Object> compile =
        List.of(
            "-m",
            "jdk.compiler/com.sun.tools.javac.Main",
            "-g",
            "-proc:none",
            "-cp",
            Jvm.path(Jvm.jars("asm", "jspecify")),
            Jvm.files(sources).stream().map(sources::resolve).toList(),
            "-d");
    Path expected = directory.resolve("expected");
    Path actual = directory.resolve("actual");
    assertThat(Jvm.java(compile, expected).status()).isZero();
    assertThat(Jvm.java(patches, compile, actual).status()).isZero();
    assertThat(Jvm.files(actual))
        .hasSizeGreaterThan(100)
        .isEqualTo(Jvm.files(expected))
        .allSatisfy(
            file ->
                assertThat(actual.resolve(file)).hasSameBinaryContentAs(expected.resolve(file)));
  }

  /**
   * Writes the classes that change, for the running release, and returns their names. If {@code
   * forced}, check mode and a made-up profile make many more of them change.
   */
  private static List<String> rewrite(Path root, Path out, boolean forced)
      throws IOException, MalformedClassException {
    Target target =
        new Target(
            Runtime.version().feature(),
            Architecture.X86_64,
            Target.Execution.OPTIMISED,
            Vectors.AVX2,
            true);
    List<String> names = new ArrayList<>();
    for (Path file : classFiles(root)) {
      byte[] original = Files.readAllBytes(root.resolve(file));
      Outcome outcome = new Rewriter(Settings.of(target)).rewrite(original);
      if (forced) {
        outcome =
            new Rewriter(new Settings(target, allHot(outcome.sites()), true)).rewrite(original);
      }
      byte[] bytes = outcome.rewritten();
      if (bytes != null) {
        write(out, file, bytes);
        names.add(ClassScan.nameOf(bytes));
      }
    }
    return names;
  }

  private static Profile allHot(List<SiteReport> sites) {
    List<DivisorCount> ten = List.of(new DivisorCount(10, 1_000_000));
    return new Profile(
        sites.stream()
            .map(
                site ->
                    new SiteProfile(
                        site.key(), 1_000_000, ten, 0, 40, false, List.of(0L, 0L, 0L, 0L, 9L)))
            .toList(),
        List.of());
  }

  private static void copyMissing(Path root, Path out) throws IOException {
    for (Path file : classFiles(root)) {
      if (!Files.exists(out.resolve(file.toString()))) {
        write(out, file, Files.readAllBytes(root.resolve(file)));
      }
    }
  }

  private static List<Path> classFiles(Path root) throws IOException {
    return Jvm.files(root).stream()
        .filter(file -> file.toString().endsWith(".class") && !file.startsWith("META-INF"))
        .toList();
  }

  private static void write(Path out, Path file, byte[] bytes) throws IOException {
    Path target = out.resolve(file.toString());
    Files.createDirectories(target.getParent());
    Files.write(target, bytes);
  }

  private String link(List<String> names, Object... options) throws IOException {
    Path list = Files.write(directory.resolve("names.txt"), names);
    Jvm.Result result =
        Jvm.java(
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:+BytecodeVerificationLocal",
            List.of(options),
            Linker.class.getName(),
            list);
    assertThat(result.status()).as(result.toString()).isZero();
    assertThat(result.err()).doesNotContain("magicdiv:");
    return result.out();
  }
}
