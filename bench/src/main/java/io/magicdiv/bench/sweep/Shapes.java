package io.magicdiv.bench.sweep;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;

/** Crosses loop bodies with trip counts and divisors. */
public final class Shapes {
  private static final int TRIPS = 2_000;
  private static final int DIVISOR = 113;

  /** The bodies that are tried at every trip count and with every awkward divisor. */
  private static final List<String> BASIC =
      List.of(
          "FOR o[i] = a[i] / d;",
          "FOR s += a[i] % d;",
          "FOR o[i] = Math.floorMod(a[i], d);",
          "FOR o[i + p] = a[i + q] / d;",
          "FOR lo[i] = la[i] % ld;",
          "FOR bo[i] = (byte) ((ba[i] & 0xFF) / d);");

  private static final List<String> OTHERS =
      List.of(
          "FOR o[i] = Integer.divideUnsigned(a[i], d);",
          "FOR o[i] = Integer.remainderUnsigned(a[i], d);",
          "FOR o[i] = Math.floorDiv(a[i], d);",
          "FOR o[i] = (int) ((a[i] & 0xFFFFFFFFL) / ld);",
          "FOR lo[i] = Long.divideUnsigned(la[i], ld);",
          "FOR lo[i] = Math.floorMod(la[i], d);",
          "FOR lo[i] = a[i] / ld;",
          "FOR so[i] = (short) (sa[i] / d);",
          "FOR o[i] = ca[i] % d;",
          "FOR o[i + p] = a[i + p] / d;",
          "for (int i = n - 1; i >= 0; i--) o[i] = a[i] / d;",
          "for (int i = 0; i < 2 * n; i += 2) o[i] = a[i] / d;",
          "for (int i = 0; i != n; i++) o[i] = a[i] / d;",
          "FOR o[i] = a[b[i]] / d;",
          "FOR o[b[i] / d]++;",
          "FOR o[i] = (a[i] * 3 + b[i]) / d + 1;",
          "FOR o[i] = ((((a[i] ^ e) + 2 ^ 3) + b[i] ^ 5) + 6 ^ 7) % d + 8;",
          "FOR o[i] = Math.floorMod(((((a[i] ^ e) + 2 ^ 3) + b[i] ^ 5) + 6 ^ 7) + 8, d);",
          "FOR o[i] = Integer.remainderUnsigned(((((a[i] ^ e) + 2 ^ 3) + b[i] ^ 5) + 6 ^ 7) + 8, d);",
          "FOR o[i] = (((((a[i] ^ e) + 2 ^ 3) + b[i] ^ 5) + 6 ^ 7) * 9 + 8 ^ 9) / d;",
          "FOR o[i] = a[i] / d + b[i] / e;",
          "FOR o[i] = a[i] / d + b[i] % e + (a[i] ^ b[i]) / d;",
          "FOR { int x = a[i]; o[i] = x / d + x % d; }",
          "FOR lo[i] = la[i] / ld + la[i] % ld;",
          "FOR o[i] = a[i] / d + a[i] / 8;",
          "FOR s ^= a[i] / d;",
          "FOR ls += a[i] / d;",
          "FOR s = Math.max(s, a[i] % d);",
          "FOR o[i] = Math.abs(a[i] / d);",
          "FOR o[i] = Math.min(a[i] / d, e);",
          "FOR s = s * 31 + a[i] / d;",
          "FOR s = (s * 131 + b[i]) % d;",
          "FOR ls = (ls * 131 + b[i]) % ld;",
          "FOR ls = (ls * 6364136223846793005L + la[i]) % ld;",
          "FOR o[i] = i / d;",
          "FOR o[i] = i / d + i % d;",
          "FOR if (a[i] % d == 0) s++;",
          "FOR if (la[i] % ld == 0) s++;",
          "FOR if (a[i] > 0) s += a[i] / d;",
          "FOR if (b[i] == 0) s += a[i] / d;",
          "FOR o[i] = mix(a[i]) / d;",
          "FOR lo[i] = la[i] / ld + mix(i);",
          "for (int j = 0; j < n; j += 8) for (int i = 0; i < 8; i++) o[j + i] = a[j + i] / d;",
          "FOR o[i] = a[i] / b[i];",
          "FOR o[i] = a[i] % b[i];",
          "FOR o[i] = Math.min((a[i] >> 8) * e / b[i], 255);",
          "FOR o[i] = e / b[i];",
          "FOR bo[i] = (byte) (ba[i] / d);",
          "FOR o[i] = sa[i] / d;",
          "FOR o[i] = Integer.remainderUnsigned(a[i], b[i]);",
          "FOR o[i] = sa[i] / (ba[i] | 1);",
          "FOR lo[i] = la[i] / b[i];",
          "FOR lo[i] = (la[i] >> 11) % b[i];",
          "FOR lo[i] = (la[i] >> 20) % b[i];",
          "int t = p, u = q; while (u < n) o[t++] = a[u++] / d;",
          "FOR { int x = a[i] / d; if (x > 255) x = 255; else if (x < 0) x = 0; o[i] = x; }",
          "FOR o[i] = a[i] > 0 ? a[i] / d : -1;",
          "FOR o[i] = (int) ((long) a[i] * b[i] % d);",
          "FOR lo[i] = la[i] - Math.floorMod(la[i], ld);",
          "FOR { int h = a[i] * 0x2C1B3C6D; h = (h ^ h >>> 12) * 0x297A2D39; o[i] = ((h ^ h >>> 15) >>> 1) % d; }",
          "FOR { s += a[i] / d; ls += la[i] % ld; }",
          "FOR bo[i + p] = (byte) (a[i] / d);",
          "for (int j = 0; j + 100 <= n; j += 100) for (int i = 0; i < 100; i++) o[j + i] = a[j + i] / d;",
          "FOR s += i % d + i / d % e + i / (d * e);",
          "for (long x = la[p]; x != 0; x /= ld) ls += x % ld;",
          "FOR { s += a[i] / d; ls += a[i]; }",
          "FOR { int x = a[i] / d; s += x; e += x * x; } s += e;",
          "FOR { o[i + p] = a[i] / d; s += a[i]; }",
          "FOR { int x = a[i] % d; o[i] += x; s += x > e ? x : e; }",
          "FOR { int x = a[i] / d; o[i] += x * x; s ^= x; }",
          "FOR { int x = a[i] % d; s += Math.min(x, e); ls += x; }");

  private static final List<String> LITERALS =
      List.of(
          "FOR o[i] = a[i] / #;",
          "FOR o[i] = a[i] % #;",
          "FOR o[i] = Integer.divideUnsigned(a[i], #);",
          "FOR o[i] = (a[i] >>> 1) % #;",
          "FOR o[i] = (a[i] & 0xFF) % #;",
          "FOR so[i] = (short) (sa[i] / #);");

  /** With AVX-512, C2 vectorises most of these itself. */
  private static final List<String> BY_A_THOUSAND =
      List.of(
          "FOR o[i] = Math.floorMod(a[i], 1000);",
          "FOR s += a[i] % 1000;",
          "FOR { o[i] = a[i]; ls += a[i] / 1000; }",
          "FOR o[i + p] = a[i] / 1000;",
          "FOR lo[i + q] = a[i] / 1000;",
          "FOR ls += Math.floorDiv(a[i] & 0xFFFF, 1000);",
          "FOR o[i] = (a[i] + a[i + 1]) / 1000;");

  private Shapes() {}

  public static List<Shape> all() {
    List<Shape> shapes = new ArrayList<>();
    for (String loop : BASIC) {
      IntStream.of(1, 2, 4, 16, 32, 64, 256, TRIPS, 100_000)
          .forEach(trips -> shapes.add(new Shape(loop, trips, DIVISOR, false)));
      IntStream.of(-7, 1, 64)
          .forEach(divisor -> shapes.add(new Shape(loop, TRIPS, divisor, false)));
      IntStream.of(8, 10, 255, 1000)
          .forEach(divisor -> shapes.add(new Shape(loop, TRIPS, divisor, true)));
      shapes.add(new Shape(loop, 64, 1000, true));
    }
    OTHERS.forEach(loop -> shapes.add(new Shape(loop, TRIPS, DIVISOR, false)));
    // Divisors that vary need long loops.
    OTHERS.stream()
        .filter(loop -> loop.matches(".*[/%] b\\[i].*"))
        .forEach(loop -> shapes.add(new Shape(loop, 5_000, DIVISOR, false)));
    IntStream.range(0, OTHERS.size() / 3)
        .forEach(index -> shapes.add(new Shape(OTHERS.get(3 * index), 3, DIVISOR, false)));
    // A caller's constant must lose nothing, whatever the loop.
    IntStream.range(0, OTHERS.size() / 2)
        .forEach(
            index ->
                shapes.add(new Shape(OTHERS.get(OTHERS.size() - 1 - 2 * index), TRIPS, 10, true)));
    for (String loop : LITERALS) {
      for (int literal : new int[] {3, 7, 10, 255, 1000, 1_000_003}) {
        shapes.add(new Shape(loop.replace("#", Integer.toString(literal)), TRIPS, literal, false));
      }
      IntStream.of(4, 256)
          .forEach(trips -> shapes.add(new Shape(loop.replace("#", "7"), trips, 7, false)));
    }
    shapes.add(new Shape("FOR if (a[i] % 7 == 0) s++;", TRIPS, 7, false));
    BY_A_THOUSAND.forEach(loop -> shapes.add(new Shape(loop, TRIPS, 1000, false)));
    shapes.add(new Shape("FOR lo[i] = Long.divideUnsigned(la[i], 10);", TRIPS, 10, false));
    return shapes;
  }

  /** Compiles each shape twice into the directory: as plain.ShapeN, and as rewritten.ShapeN. */
  public static void compile(List<Shape> shapes, Path directory) throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of("--release", "17", "-proc:none", "-cp", System.getProperty("java.class.path")));
    for (String variant : List.of("plain", "rewritten")) {
      Path sources = Files.createDirectories(directory.resolve(variant));
      for (int index = 0; index < shapes.size(); index++) {
        String name = "Shape" + index;
        arguments.add(
            Files.writeString(
                    sources.resolve(name + ".java"), shapes.get(index).source(variant, name))
                .toString());
      }
    }
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new))
        != 0) {
      throw new IOException("the generated shapes do not compile");
    }
  }
}
