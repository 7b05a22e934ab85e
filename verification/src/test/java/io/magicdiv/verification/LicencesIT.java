package io.magicdiv.verification;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LicencesIT {
  private static String text(ZipFile jar, String name) throws IOException {
    assertThat(jar.getEntry(name)).as(name + " in " + jar.getName()).isNotNull();
    return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), UTF_8);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "core",
        "formats",
        "offline",
        "superopt",
        "agent",
        "cli",
        "maven-plugin",
        "examples"
      })
  void eachJarCarriesOurLicenceAndAModuleName(String module) throws IOException {
    try (Stream<Path> files = Files.list(Path.of("..", module, "target"))) {
      List<Path> jars =
          files
              .filter(
                  file ->
                      file.getFileName().toString().matches("magicdiv-[a-z-]*[a-z](-[0-9.]+)?.jar"))
              .toList();
      assertThat(jars).isNotEmpty();
      for (Path file : jars) {
        try (ZipFile jar = new ZipFile(file.toFile())) {
          assertThat(text(jar, "META-INF/LICENSE"))
              .isEqualTo(Files.readString(Path.of("../LICENSE")));
          assertThat(text(jar, "META-INF/MANIFEST.MF"))
              .contains("Automatic-Module-Name: io.magicdiv.");
        }
      }
    }
  }

  @Test
  void whateverIsBundledIsCreditedWithItsLicenceAndNotice() throws IOException {
    for (Path file : List.of(Jvm.AGENT, Jvm.CLI)) {
      try (ZipFile jar = new ZipFile(file.toFile())) {
        String credits = text(jar, "META-INF/THIRD-PARTY.txt");
        List<String> credited =
            Pattern.compile("\\(([a-z][a-z0-9.]{2,})\\)")
                .matcher(credits)
                .results()
                .map(match -> match.group(1))
                .toList();
        assertThat(
                jar.stream()
                    .map(entry -> entry.getName().replace('/', '.'))
                    .filter(name -> name.endsWith(".class"))
                    .map(
                        name ->
                            name.replace("io.magicdiv.agent.shaded.asm", "org.objectweb.asm")
                                .replace("io.magicdiv.agent.shaded.gson", "com.google.gson"))
                    .filter(
                        name ->
                            !name.matches(
                                "(io.magicdiv.(?!agent.shaded)|io.magicdiv.agent.shaded.(core|formats)|(java.lang|java.lang.invoke|jdk.internal.vm).MagicDiv).*")))
            .isNotEmpty()
            .allMatch(name -> credited.stream().anyMatch(name::startsWith));
        assertThat(text(jar, "META-INF/licenses/ASM.txt"))
            .contains("INRIA, France Telecom", "Redistributions in binary form", "SUCH DAMAGE");
        if (file.equals(Jvm.CLI)) {
          assertThat(text(jar, "META-INF/NOTICE.txt"))
              .contains(
                  "Commons Codec",
                  "Commons Compress",
                  "Commons IO",
                  "Commons Lang",
                  "Commons Math");
          assertThat(text(jar, "META-INF/LICENSE.txt")).contains("Apache License", "Minpack");
        }
      }
    }
  }
}
