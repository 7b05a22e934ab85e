package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the packages to docs/architecture.md. */
class ArchitectureIT {
  private static final String ASM = "org.objectweb.asm";

  /** What each package may use of magicdiv and of ASM. */
  private static final Map<String, String> ALLOWED =
      Map.ofEntries(
          Map.entry("core.arithmetic", ""),
          Map.entry("core.profile", ""),
          Map.entry("core.classfile", "asm"),
          Map.entry("core.analysis", "asm core.arithmetic core.classfile"),
          Map.entry("core.planning", "core.arithmetic core.analysis core.profile"),
          Map.entry(
              "core.emission", "asm core.arithmetic core.classfile core.analysis core.planning"),
          Map.entry(
              "core",
              "asm core.arithmetic core.classfile core.analysis core.profile core.planning core.emission"),
          Map.entry("formats", "core core.profile core.planning"),
          Map.entry("agent.hook", ""),
          Map.entry("agent.observation", "core.profile agent.hook"),
          Map.entry("agent.live", "core core.profile formats agent.hook agent.observation"),
          Map.entry(
              "agent",
              "core core.classfile core.profile core.planning formats agent.hook agent.observation agent.live"),
          Map.entry("offline", "asm core core.classfile core.profile core.planning formats"),
          Map.entry("superopt", "core.arithmetic"),
          Map.entry(
              "cli", "core core.arithmetic core.profile core.planning formats offline superopt"),
          Map.entry("maven", "core core.profile core.planning formats agent offline"));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPaths(
              Stream.of("core", "formats", "agent", "offline", "superopt", "cli", "maven-plugin")
                  .map(module -> Path.of("..", module, "target", "classes"))
                  .toList());

  @Test
  void eachPackageUsesOnlyWhatItMay() {
    assertThat(CLASSES.stream().map(JavaClass::getPackageName).distinct())
        .hasSameSizeAs(ALLOWED.keySet());
    ALLOWED.forEach(
        (name, allowed) -> {
          String[] packages =
              Stream.of((name + " " + allowed).split(" "))
                  .map(used -> used.equals("asm") ? ASM + ".." : "io.magicdiv." + used)
                  .toArray(String[]::new);
          ArchRuleDefinition.noClasses()
              .that()
              .resideInAPackage("io.magicdiv." + name)
              .should()
              .dependOnClassesThat(
                  JavaClass.Predicates.resideInAnyPackage("io.magicdiv..", ASM + "..")
                      .and(JavaClass.Predicates.resideOutsideOfPackages(packages)))
              .check(CLASSES);
        });
  }

  @Test
  void theCoreDoesNoInputOrOutput() {
    ArchRuleDefinition.noClasses()
        .that()
        .resideInAPackage("io.magicdiv.core..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.nio.file..", "java.net..")
        .check(CLASSES);
  }
}
