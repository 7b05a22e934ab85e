package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operands;
import io.magicdiv.core.strategy.Reason;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs original and rewritten bytecode side by side, for every operation, form and sequence. */
class DifferentialTest {
  private static final int LENGTH = 300;
  private static final int RUNNING = Runtime.version().feature();

  /** In a body, Q(x, y) is the quotient, R(x, y) the remainder and OP(x, y) each in turn. */
  private static final Map<String, String> SHAPES =
      Map.ofEntries(
          Map.entry("map", "o[i] = OP(a[i], d);"),
          Map.entry("reversed", "o[i] = OP(a[a.length - 1 - i], d);"),
          Map.entry("sum", "s += OP(a[i], d);"),
          Map.entry("chain", "s = R(s * 131 + a[i], d);"),
          Map.entry("pair", "T x = a[i]; o[i] = Q(x, d) * 31 + R(x, d);"),
          Map.entry("remainderFirst", "T x = a[i]; o[i] = R(x, d) * 31 + Q(x, d);"),
          Map.entry("zeroTest", "if (R(a[i], d) == 0) s += i;"),
          Map.entry("narrow", "o[i] = OP(a[i] & 0xFF, d);"),
          Map.entry("chars", "o[i] = OP((T) (char) a[i], d);"),
          Map.entry("counter", "o[i] = OP((T) i, d);"),
          Map.entry("narrowLiteral", "o[i] = OP(a[i] & 0x3FFF, 255);"),
          Map.entry("narrowFragileLiteral", "o[i] = OP(a[i] & 0x3FFF, 10);"));

  private static final Map<String, String> INT_SHAPES =
      Map.of("literal", "o[i] = OP(a[i], 1000);", "shortLiteral", "o[i] = OP(a[i], 7);");
  private static final Map<String, String> VARYING_SHAPES =
      Map.of(
          "varying",
          "o[i] = Q(a[i], o[i] + d);",
          "varyingNarrow",
          "o[i] = Q(a[i] & 0xFFFF, a[i] >> 24);");

  record Family(String type, String divisorType, String quotient, String remainder) {}

  static Stream<Family> families() {
    List<Family> families = new ArrayList<>();
    for (String[] types : new String[][] {{"int", "int"}, {"long", "long"}, {"long", "int"}}) {
      String boxed = types[0].equals("int") ? "Integer" : "Long";
      families.add(new Family(types[0], types[1], "(($1) / ($2))", "(($1) % ($2))"));
      families.add(
          new Family(
              types[0],
              types[1],
              boxed + ".divideUnsigned($1, $2)",
              boxed + ".remainderUnsigned($1, $2)"));
      families.add(
          new Family(types[0], types[1], "Math.floorDiv($1, $2)", "Math.floorMod($1, $2)"));
      if (RUNNING >= 18) {
        families.add(
            new Family(types[0], types[1], "Math.ceilDiv($1, $2)", "StrictMath.ceilMod($1, $2)"));
      }
    }
    return families.stream();
  }

  @ParameterizedTest
  @MethodSource("families")
  void behavesTheSameForAFewDivisors(Family family) {
    forEachMethod(
        family,
        (expected, actual) ->
            compare(
                family, expected, actual, 0, new long[] {7, 8, -3, 1, 70_001, Integer.MAX_VALUE}));
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("families")
  void behavesTheSameInterpretedAndCompiled(Family family) {
    long[] divisors = family.divisorType().equals("int") ? INTS : LONGS;
    forEachMethod(
        family,
        (expected, actual) -> {
          compare(family, expected, actual, 1, divisors);
          // Enough calls for C2, with the general, shift and original arms all in its profile.
          Object[] arguments = arguments(family, 7, 2);
          for (int call = 0; call < 800; call++) {
            arguments[2] = divisor(family, call % 16 == 0 ? -3 : call % 16 == 1 ? 8 : 7);
            Fixture.outcome(actual, arguments);
          }
          compare(family, expected, actual, 3, divisors);
        });
  }

  /** Passes each method as written and as rewritten, for each release that plans differently. */
  private static void forEachMethod(Family family, BiConsumer<Method, Method> check) {
    Map<String, byte[]> classes = Fixture.compile(source(family));
    Class<?> original = Fixture.load(classes, "K", classes.get("K"));
    boolean isInt = family.type().equals("int");
    int oldest = family.quotient().contains("ceil") ? 18 : 17;
    for (int release : new TreeSet<>(List.of(oldest, isInt ? 21 : RUNNING))) {
      Outcome outcome =
          Fixture.rewrite(Fixture.portable(classes), Fixture.forTarget(release + " AVX2"));
      assertThat(outcome.sites())
          .hasSizeGreaterThanOrEqualTo(20)
          .allSatisfy(
              site ->
                  assertThat(site.reason())
                      .as(site.place())
                      .isIn(
                          null,
                          site.key().methodName().contains("Literal")
                              ? Reason.JIT_HANDLES_LITERAL
                              : null));
      Class<?> rewritten = Fixture.load(classes, "K", outcome.rewritten());
      for (Method expected : original.getDeclaredMethods()) {
        check.accept(expected, Fixture.method(rewritten, expected.getName()));
      }
    }
  }

  private static void compare(
      Family family, Method expected, Method actual, long seed, long[] divisors) {
    // Zero comes last, since throwing discards compiled code.
    for (long d :
        LongStream.concat(LongStream.of(divisors).filter(d -> d != 0), LongStream.of(0))
            .toArray()) {
      Object[] before = arguments(family, d, seed);
      Object[] after = arguments(family, d, seed);
      assertThat(Fixture.outcome(actual, after))
          .as("%s by %d", actual.getName(), d)
          .isEqualTo(Fixture.outcome(expected, before));
      assertThat(Objects.deepEquals(after[0], before[0]))
          .as("%s by %d", actual.getName(), d)
          .isTrue();
    }
  }

  private static Object[] arguments(Family family, long d, long seed) {
    SplittableRandom random = new SplittableRandom(seed + d);
    long[] values = Arrays.copyOf(family.type().equals("int") ? INTS : LONGS, LENGTH);
    for (int i = LONGS.length; i < LENGTH; i++) {
      long any =
          family.type().equals("int")
              ? random.nextInt()
              : random.nextLong() >> random.nextInt(3) * 10;
      values[i] = i % 4 == 0 || d == 0 ? any : any / d * d + i % 4 - 2;
    }
    return family.type().equals("int")
        ? new Object[] {
          new int[LENGTH],
          LongStream.of(values).mapToInt(x -> (int) x).toArray(),
          divisor(family, d)
        }
        : new Object[] {new long[LENGTH], values, divisor(family, d)};
  }

  private static final long[] INTS = Operands.boundaries(NumberType.INT);
  private static final long[] LONGS = Operands.boundaries(NumberType.LONG);

  private static Object divisor(Family family, long d) {
    return family.divisorType().equals("int") ? (Object) (int) d : (Object) d;
  }

  private static String source(Family family) {
    Map<String, String> shapes = new TreeMap<>(SHAPES);
    if (family.type().equals("int") || family.quotient().contains("Unsigned")) {
      shapes.putAll(INT_SHAPES);
    }
    if (family.quotient().startsWith("(") && family.type().equals("int")) {
      shapes.putAll(VARYING_SHAPES);
    }
    StringBuilder source = new StringBuilder();
    shapes.forEach(
        (name, body) -> {
          for (String result : body.contains("OP(") ? List.of("Q", "R") : List.of("")) {
            String code =
                body.replace("OP(", result + "(")
                    .replaceAll("\\bQ\\(([^,]*), ([^)]*)\\)", family.quotient())
                    .replaceAll("\\bR\\(([^,]*), ([^)]*)\\)", family.remainder());
            source.append(
                "static T %s(T[] o, T[] a, %s d) { T s = 0; for (int i = 0; i < a.length; i++) {\n%s\n} return s; }\n"
                    .formatted(name + result, family.divisorType(), code)
                    .replaceAll("\\bT\\b", family.type()));
          }
        });
    return source.toString();
  }
}
