package io.magicdiv.core.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.magicdiv.core.Fixture;
import io.magicdiv.core.ssa.Site;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

class ClassScanTest {
  @Test
  void aPreviewClassOfTheNewestVersionIsTooNew() throws MalformedClassException {
    byte[] bytes =
        Fixture.withVersion(
            Fixture.compile("int m(int d) { return 7 / d; }").get("K"), ClassScan.NEWEST_VERSION);
    assertThat(ClassScan.of(bytes).refusal()).isNull();
    bytes[4] = -1;
    bytes[5] = -1;
    assertThat(ClassScan.of(bytes).refusal()).endsWith("with preview features is too new");
  }

  private static final byte[] SAMPLE =
      Fixture.compile("long f = 1L << 40; int m(int x) { return 7 / x; }").get("K");

  @Test
  void agreesWithAsmOnTheJdksOwnClasses() throws Exception {
    int dividing = 0;
    Path base = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base/java");
    try (Stream<Path> files =
        Stream.concat(Files.walk(base.resolve("time")), Files.walk(base.resolve("math")))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        List<Integer> expected =
            type.methods.stream().map(method -> Site.in(method).size()).toList();
        List<MethodScan> methods = ClassScan.of(bytes).methods();
        assertThat(
                methods.isEmpty()
                    ? Collections.nCopies(expected.size(), 0)
                    : methods.stream().map(MethodScan::divisions).toList())
            .as(type.name)
            .isEqualTo(expected);
        assertThat(ClassScan.nameOf(bytes)).isEqualTo(type.name.replace('/', '.'));
        dividing += expected.stream().mapToInt(Integer::intValue).sum();
      }
    }
    assertThat(dividing).isGreaterThan(100);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "x /= d; # false",
        "while (x > 0) x /= d; # true",
        "while (x > 0) x -= d; x /= d; # false",
        "x /= d; while (x > 0) x -= d; # false",
        "do x %= d; while (x > 9); # true",
        "do x /= d; while (o != null); # true",
        "while (x > 0) x = Math.floorMod(x, d); # true",
        "x = Integer.divideUnsigned(x, 7); # true",
        "y = Long.remainderUnsigned(y, 7); # true",
        "while (x > 0) x /= 3; # true",
        "while (x > 0) x /= 100000; # true",
        "while (y > 0) y %= 4294967297L; # true",
        "while (x > 0) x = x / 2 + x / 4 + x % 64 + x / 1024 + x / 65536; # false",
        "while (y > 0) y = y / 4294967296L + y % 8; # false",
        "while (x > 0) { x += 1000; x /= d; } # true"
      })
  void findsThePromisingMethods(String body, boolean promising) throws Exception {
    ClassScan scan =
        ClassScan.of(
            Fixture.compile("void m(int x, long y, int d, Object o) {" + body + "}").get("K"));
    assertThat(scan.methods().get(1).divides()).isTrue();
    assertThat(scan.methods().get(1).promising()).isEqualTo(promising);
  }

  @Test
  void refusesEveryTruncationAndAnyExcess() {
    for (int length = 0; length < SAMPLE.length + 2; length++) {
      byte[] resized = Arrays.copyOf(SAMPLE, length);
      if (length != SAMPLE.length) {
        assertThatThrownBy(() -> ClassScan.of(resized)).isInstanceOf(MalformedClassException.class);
      }
    }
    assertThatThrownBy(() -> ClassScan.of("plain text".getBytes(UTF_8)))
        .hasMessage("not a class file");
    assertThatThrownBy(() -> ClassScan.of(Fixture.withVersion(SAMPLE, 44)))
        .hasMessage("class file version 44");
  }

  /** ASM would hand null names on, or read them from the wrong constant. */
  @Test
  void refusesAReferenceToAConstantOfTheWrongKind() throws MalformedClassException {
    byte[] sample =
        Fixture.compile(
                "int f; Runnable m(int x, java.util.List<String> list) { f = list.size() / x; return () -> list.add(\"text\"); }")
            .get("K");
    ClassBytes file = new ClassBytes(sample);
    int fields = file.poolEnd() + 8;
    int methods = fields + 10;
    List<Integer> references =
        new ArrayList<>(
            List.of(file.poolEnd() + 2, fields + 4, fields + 6, methods + 4, methods + 6));
    for (int index = 1; index < file.u2(8); index++) {
      int at = file.entry(index);
      int tag = sample[at - 1];
      references.addAll(
          tag >= 9 && tag <= 12
              ? List.of(at, at + 2)
              : tag == 18
                  ? List.of(at + 2)
                  : tag == 7 || tag == 8 || tag == 16 ? List.of(at) : List.of());
    }
    assertThat(references).hasSizeGreaterThan(30);
    for (int at : references) {
      byte[] broken = sample.clone();
      broken[at + 1] = 0;
      assertThatThrownBy(() -> ClassScan.of(broken))
          .as("at %d", at)
          .hasMessage("constant 0 is of the wrong kind");
    }
  }

  @Test
  void readsExactlyTheVersionsThatAsmKnows() throws Exception {
    for (int version = 45; version <= ClassScan.NEWEST_VERSION; version++) {
      byte[] bytes = Fixture.withVersion(SAMPLE, version);
      assertThat(ClassScan.of(bytes).isTooNew()).isFalse();
      assertThat(Fixture.rewrite(bytes, Fixture.forRelease(17)).sites()).hasSize(1);
    }
    byte[] newer = Fixture.withVersion(SAMPLE, ClassScan.NEWEST_VERSION + 1);
    assertThatThrownBy(() -> new ClassReader(newer))
        .hasMessageContaining("Unsupported class file version");
    assertThat(ClassScan.of(newer).refusal())
        .isEqualTo("class file version " + newer[7] + " is too new");
    assertThat(Fixture.rewrite(newer, Fixture.forRelease(17)).rewritten()).isNull();
  }
}
