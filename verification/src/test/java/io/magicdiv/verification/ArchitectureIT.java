package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Holds the packages to docs/architecture.md. */
class ArchitectureIT {
  private static final String ASM = "org.objectweb.asm";

  /** What each package may use of magicdiv and of ASM. */
  private static final Map<String, String> ALLOWED =
      Map.ofEntries(
          Map.entry("core.expr", ""),
          Map.entry("core.profile", ""),
          Map.entry("core.scan", "asm"),
          Map.entry("core.sequence", "core.expr"),
          Map.entry("core.target", "core.expr"),
          Map.entry("core.ssa", "asm core.expr core.scan"),
          Map.entry("core.loop", "asm core.expr core.sequence core.ssa"),
          Map.entry("core.c2", "asm core.expr core.scan core.ssa core.loop core.target"),
          Map.entry("core.kernel", "core.expr core.sequence core.ssa core.loop core.target"),
          Map.entry(
              "core.strategy",
              "core.expr core.sequence core.scan core.ssa core.loop core.target core.profile core.c2 core.kernel"),
          Map.entry(
              "core.lower",
              "asm core.expr core.sequence core.scan core.ssa core.loop core.kernel core.strategy"),
          Map.entry(
              "core.hook", "asm core.expr core.sequence core.scan core.ssa core.c2 core.lower"),
          Map.entry(
              "core.select", "core.expr core.ssa core.loop core.target core.strategy core.lower"),
          Map.entry("core", "asm core.*"),
          Map.entry("formats", "core core.profile core.strategy"),
          Map.entry("agent.jdk", ""),
          Map.entry("agent.runtime", "agent.jdk"),
          Map.entry("agent.invoke", "agent.jdk agent.runtime"),
          Map.entry("agent.hook", "agent.jdk agent.runtime"),
          Map.entry("agent.race", ""),
          Map.entry("agent.observation", "core.profile agent.runtime"),
          Map.entry("agent.live", "core core.* formats agent.jdk agent.runtime agent.race"),
          Map.entry(
              "agent",
              "core core.hook core.scan core.ssa core.profile core.target core.strategy formats agent.*"),
          Map.entry("offline", "asm core core.scan core.profile core.target core.strategy formats"),
          Map.entry("superopt", "core.expr core.sequence"),
          Map.entry(
              "cli",
              "core core.expr core.sequence core.profile core.target core.strategy formats offline superopt cli.compare"),
          Map.entry("cli.compare", "formats offline"),
          Map.entry("maven", "core core.profile core.target formats agent offline"));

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

  @Test
  void aLoopsModelRestsOnNoGuess() {
    ArchRuleDefinition.noClasses()
        .that()
        .haveNameMatching(
            ".*\\.(LoopModel|TripPaths|Reduction|ArrayTests|KernelTrip|KernelEmitter).*")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(LoopGuesses|Guess|EarlyValues|Counter|Trips)")
        .check(CLASSES);
  }

  /** Linking the first lambda takes a starting program tens of milliseconds. */
  @Test
  void nothingThatRunsAsAClassLoadsNeedsLinking() throws IOException {
    List<String> linked = new ArrayList<>();
    for (String module : List.of("core", "agent")) {
      Path classes = Path.of("..", module, "target", "classes");
      for (Path file :
          Jvm.files(classes).stream().filter(name -> name.toString().endsWith(".class")).toList()) {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(classes.resolve(file))).accept(type, 0);
        for (MethodNode method : type.methods) {
          for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof InvokeDynamicInsnNode dynamic
                && !dynamic.bsm.getOwner().endsWith("ObjectMethods")) {
              linked.add(type.name + "." + method.name);
            }
          }
        }
      }
    }
    assertThat(linked).isEmpty();
  }
}
