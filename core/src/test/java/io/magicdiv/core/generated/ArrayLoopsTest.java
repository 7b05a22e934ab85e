package io.magicdiv.core.generated;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.Fixture;
import io.magicdiv.core.Outcome;
import io.magicdiv.core.Settings;
import io.magicdiv.core.TestHooks;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operands;
import io.magicdiv.core.lower.ClassEditor;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import io.magicdiv.core.target.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs generated array loops as written, with kernels in place, and with kernels out of line. */
class ArrayLoopsTest {
  /** Whether the loops are loaded as written, for the JVM's agent to rewrite. */
  private static final boolean UNDER_AGENT = Boolean.getBoolean("underAgent");

  private static final int METHODS_IN_CLASS = 20;
  private static final int INPUTS = 8;

  /** More than two strips. */
  private static final int LENGTH = 2_600;

  private static final long[] INTS = Operands.boundaries(NumberType.INT);
  private static final long[] LONGS = Operands.boundaries(NumberType.LONG);

  /** Tries the seeds from the first argument up to the second. */
  public static void main(String[] args) throws Exception {
    System.out.println(trySeeds(Long.parseLong(args[0]), Long.parseLong(args[1])));
  }

  /** Few enough for mutation testing, which leaves out what is slow. */
  @Test
  void aFewLoopsLeaveTheSameStoresAndThrowAsBefore() throws Exception {
    assertThat(trySeeds(0, 120)).containsKeys("in place", "in strips", "in one pass");
  }

  @Test
  @Tag("slow")
  void loopsLeaveTheSameStoresAndThrowAsBefore() throws Exception {
    long before = TestHooks.usefulCalls();
    assertThat(trySeeds(120, 600))
        .containsKeys(
            "in place",
            "in strips",
            "wide",
            "lanes",
            "narrow",
            "reciprocal",
            "high",
            "halves",
            "estimate-refined",
            "estimate-compared",
            "double-division");
    assertThat(TestHooks.usefulCalls() - before).isGreaterThan(500);
  }

  @Test
  @Tag("generated")
  void manyLoopsDo() throws Exception {
    assertThat(trySeeds(600, 12_600).get("in strips")).isGreaterThan(1_000);
  }

  private static Map<String, Integer> trySeeds(long from, long to) throws Exception {
    Map<String, Integer> reached = new TreeMap<>();
    for (long first = from; first < to; first += METHODS_IN_CLASS) {
      String methods =
          LongStream.range(first, first + METHODS_IN_CLASS)
              .mapToObj(
                  seed ->
                      "public long m"
                          + seed
                          + ArrayLoops.PARAMETERS
                          + "{"
                          + ArrayLoops.body(seed)
                          + "}\n")
              .collect(Collectors.joining());
      byte[] original = Fixture.portable(Fixture.compile(ArrayLoops.FIELDS + methods));
      List<byte[]> variants =
          UNDER_AGENT
              ? List.of(original)
              : variants(original, new SplittableRandom(first), reached);
      // The mark keeps an agent away from the reference.
      Class<?> expected =
          Fixture.load(
              Map.of(), "K", new ClassEditor(original, new BitSet()).write(new BitSet(), true));
      for (byte[] variant : variants) {
        Class<?> actual = Fixture.load(Map.of(), "K", variant);
        for (long seed = first; seed < first + METHODS_IN_CLASS; seed++) {
          for (int input = 0; input < INPUTS; input++) {
            assertThat(outcome(actual, seed, input))
                .as(
                    "seed %d, input %d, variant %d:%n%s",
                    seed, input, variants.indexOf(variant), ArrayLoops.body(seed))
                .isEqualTo(outcome(expected, seed, input));
          }
        }
      }
      for (PlanSummary plan : TestHooks.reset()) {
        reached.merge(plan.sequence(), 1, Integer::sum);
        reached.merge(
            plan.facts().contains("in strips") ? "in strips" : "in one pass", 1, Integer::sum);
      }
    }
    return reached;
  }

  private static List<byte[]> variants(
      byte[] original, SplittableRandom random, Map<String, Integer> reached) {
    TestHooks.reset();

    Target target =
        new Target(
            random.nextInt(3) == 0 ? 17 : Math.max(Runtime.version().feature(), 21),
            Architecture.X86_64,
            Target.Execution.OPTIMISED,
            random.nextBoolean() ? Vectors.AVX2 : Vectors.AVX512,
            true);
    Settings settings = new Settings(target, Profile.empty(), random.nextInt(4) == 0);
    Outcome inPlace = Fixture.rewrite(original, settings);
    inPlace.sites().stream()
        .filter(site -> Fixture.verdict(site).startsWith("kernel"))
        .forEach(site -> reached.merge("in place", 1, Integer::sum));
    return List.of(
        Fixture.runnable(inPlace.rewritten()),
        Fixture.rewriteWithHooks(original, settings).rewritten());
  }

  /**
   * The first inputs are ordinary. Later ones may overlap, be short or null, or hold a zero
   * divisor.
   */
  private static String outcome(Class<?> type, long seed, int input) throws Exception {
    SplittableRandom random = new SplittableRandom(seed * INPUTS + input);
    int odds = input < 2 ? Integer.MAX_VALUE : 6;
    int[] a =
        random
            .ints(LENGTH)
            .map(x -> x % 9 == 0 ? (int) INTS[(x >>> 8) % INTS.length] : x >> (x & 24))
            .toArray();
    int[] b = random.ints(LENGTH).map(x -> x >>> (x & 31 | 1) | 2).toArray();
    long[] la =
        random
            .longs(LENGTH)
            .map(x -> x % 9 == 0 ? LONGS[(int) (x >>> 40) % LONGS.length] : x >> (x & 24))
            .toArray();
    b[random.nextInt(LENGTH)] = random.nextInt(odds) < 2 ? random.nextInt(-1, 2) : 5;
    int[] o =
        random.nextInt(odds) < 2
            ? a
            : random.nextInt(odds) == 0
                ? b
                : new int[random.nextInt(odds) == 0 ? 1_100 : LENGTH - 20];
    long[] lo = random.nextInt(odds) < 2 ? la : random.longs(LENGTH).toArray();
    byte[] ba = new byte[LENGTH];
    short[] sa = new short[LENGTH];
    char[] ca = new char[LENGTH];
    for (int i = 0; i < LENGTH; i++) {
      ba[i] = (byte) la[i];
      sa[i] = (short) a[i];
      ca[i] = (char) (la[i] >> 9);
    }
    Object[] arrays = {
      a, b, o, la, lo, ba, sa, ca, new int[][] {random.nextInt(odds) == 0 ? null : a, o}
    };
    Object[] arguments =
        Stream.concat(
                Stream.of(arrays)
                    .map(
                        array ->
                            random.nextInt(odds) == 0 && random.nextInt(5) == 0 ? null : array),
                Stream.of(
                    random.nextInt(odds) == 0 ? -1 : random.nextInt(3),
                    new int[] {1_250, LENGTH - 30, 300, 70, 1_025, LENGTH + 1}
                        [input < 2 ? input : random.nextInt(6)],
                    random.nextInt(9),
                    random.nextInt(9),
                    input < 2 ? 37 : World.divisor(random),
                    input < 2 ? 1_000L << seed % 5 * 11 : World.longDivisor(random)))
            .toArray();
    Object instance = type.getConstructor().newInstance();
    type.getField("f").setInt(instance, World.divisor(random));
    type.getField("g").setLong(instance, World.longDivisor(random));
    type.getField("fa").set(instance, random.nextInt(odds) == 0 ? null : a);
    return Fixture.outcomeOn(instance, Fixture.method(type, "m" + seed), arguments)
        + " "
        + Arrays.deepHashCode(arrays);
  }
}
