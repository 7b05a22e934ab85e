package io.magicdiv.offline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The module {@code base} records the hash of {@code app}, which comes first in every order. */
class HashedModulesTest extends OfflineFixture {
  private Path modules;
  private Path app;
  private Path base;

  @BeforeEach
  void buildModules() throws IOException {
    modules = Files.createDirectory(directory.resolve("modules"));
    app = modules.resolve("app.jar");
    base = modules.resolve("base.jar");
    Path baseClasses = compile("base", "");
    run("jar", "-c", "-f", app, "-C", compile("app", "requires base;"), ".");
    run("jar", "-c", "-f", base, "-p", modules, "--hash-modules", "app", "-C", baseClasses, ".");
  }

  @Test
  void modulesInOneDirectoryStillResolve() throws IOException {
    Path out = rewrite(modules, directory.resolve("out"));
    assertThat(
            ModuleLayer.boot()
                .configuration()
                .resolve(ModuleFinder.of(out), ModuleFinder.of(), Set.of("app"))
                .modules())
        .hasSize(2);
    assertThat(out.resolve("app.jar")).hasSameBinaryContentAs(app);
    assertThat(warnings)
        .containsExactly(app + ": the module base records its hash; left unchanged");
    assertThat(summary.changedClassNames()).containsExactly("base.Work");
  }

  @Test
  void aNestedModulePassesThroughWhole() throws IOException {
    byte[] hashed = Files.readAllBytes(app);
    byte[] deeper = zip(List.of(new Entry("base.jar", Files.readAllBytes(base))));
    List<Entry> entries =
        List.of(
            new Entry("lib/app.jar", hashed),
            new Entry("no.jar", TEXT),
            new Entry("b.war", deeper));
    Map<String, byte[]> contents =
        unzip(Files.readAllBytes(rewrite(file("all.ear", zip(entries)))));
    assertThat(contents).containsEntry("lib/app.jar", hashed);
    assertThat(warnings.get(0)).contains("!/lib/app.jar: the module base records its hash");
    assertThat(summary.changedClassNames()).containsExactly("base.Work");
  }

  @Test
  void anUnpackedModuleRecordsHashesToo() throws IOException {
    file("modules/module-info.class", unzip(Files.readAllBytes(base)).get("module-info.class"));
    Files.delete(base);
    assertThat(rewrite(modules, directory.resolve("out")).resolve("app.jar"))
        .hasSameBinaryContentAs(app);
  }

  @Test
  void aModuleThatNothingInTheInputHashesIsRewritten() throws IOException {
    rewrite(app);
    assertThat(summary.changedClassNames()).containsExactly("app.Work");
  }

  private Path compile(String name, String requires) throws IOException {
    Path sources = Files.createDirectory(directory.resolve(name));
    Path classes = directory.resolve("classes");
    String work =
        "package %s; class Work { void f(int[] a, int d) { for (int i = 0; i < a.length; i++) a[i] /= d; } }";
    run(
        "javac",
        "-p",
        Files.createDirectories(classes),
        "-d",
        classes.resolve(name),
        Files.writeString(
            sources.resolve("module-info.java"), "module " + name + " {" + requires + "}"),
        Files.writeString(sources.resolve("Work.java"), work.formatted(name)));
    return classes.resolve(name);
  }

  private static void run(String tool, Object... arguments) {
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }
}
