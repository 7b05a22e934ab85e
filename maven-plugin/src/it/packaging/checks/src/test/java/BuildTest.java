import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;

class BuildTest {
  private static final String EXPECTED = System.getProperty("expected");

  @Test
  void archivesFollowThisBuildsSettings() throws IOException {
    for (String place :
        List.of(
            "plain/target/plain-1.jar!app/Main.class",
            "plain/target/plain-1.jar!app/Listed.class",
            "shaded/target/shaded-1.jar!app/Main.class",
            "shaded/target/shaded-1.jar!lib/Buckets.class",
            "attached/target/attached-1.jar!app/Main.class",
            "attached/target/attached-1-shaded.jar!app/Main.class",
            "attached/target/attached-1-shaded.jar!moved/Buckets.class",
            "boot/target/boot-1.jar!BOOT-INF/classes/app/Main.class",
            "boot/target/boot-1.jar!BOOT-INF/lib/library-1.jar!lib/Buckets.class",
            "classified/target/classified-1-exec.jar!BOOT-INF/classes/app/Main.class",
            "classified/target/classified-1-exec.jar!BOOT-INF/lib/library-1.jar!lib/Buckets.class",
            "web/target/web-1.war!WEB-INF/classes/app/Main.class",
            "web/target/web-1.war!WEB-INF/lib/library-1.jar!lib/Buckets.class")) {
      assertEquals(EXPECTED, stateOf(place), place);
    }
  }

  @Test
  void theRestStaysAsCompiled() throws IOException {
    for (String place :
        List.of(
            "plain/target/classes/app/Main.class",
            "library/target/library-1.jar!lib/Buckets.class",
            "shaded/target/shaded-1.jar!app/Listed.class",
            "attached/target/attached-1-shaded.jar!app/Listed.class")) {
      assertEquals("compiled", stateOf(place), place);
    }
  }

  @Test
  void theBootJarRuns() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process run = new ProcessBuilder(java, "-jar", "../boot/target/boot-1.jar", "60").start();
    assertEquals("2400", run.inputReader().readLine());
  }

  @Test
  void testsRunUnderTheAgent() throws IOException {
    assertEquals(2, lib.Buckets.of(new long[] {120}, 60)[0]);
    List<String> arguments = ManagementFactory.getRuntimeMXBean().getInputArguments();
    assertEquals("-Dkept=yes", arguments.get(0));
    assertEquals(!Boolean.getBoolean("magicdiv.skip"), arguments.get(1).startsWith("-javaagent:"));
    assertEquals("yes", System.getProperty("configured"));
    if (EXPECTED.equals("checked")) {
      assertTrue(arguments.get(1).contains("check=true"));
      Path dumped = Path.of("target/dump of checked/lib/Buckets.class");
      assertTrue(Files.readString(dumped, ISO_8859_1).contains("java/lang/MagicDiv"));
      assertTrue(Files.readString(Path.of("target/profile.json")).contains("lib.Buckets"));
    }
  }

  private static String stateOf(String place) throws IOException {
    String[] names = place.split("!");
    byte[] bytes = Files.readAllBytes(Path.of("..", names[0]));
    for (int i = 1; i < names.length; i++) {
      bytes = entry(bytes, names[i]);
    }
    String text = new String(bytes, ISO_8859_1);
    if (text.contains("check failed")) {
      return "checked";
    }
    return text.contains("io.magicdiv.Rewritten") ? "rewritten" : "compiled";
  }

  private static byte[] entry(byte[] archive, String name) throws IOException {
    ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive));
    for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
      if (entry.getName().equals(name)) {
        return zip.readAllBytes();
      }
    }
    throw new FileNotFoundException(name);
  }
}
