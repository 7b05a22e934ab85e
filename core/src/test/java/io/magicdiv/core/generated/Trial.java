package io.magicdiv.core.generated;

import io.magicdiv.core.Fixture;
import io.magicdiv.core.Instrumenter;
import io.magicdiv.core.Outcome;
import io.magicdiv.core.Settings;
import io.magicdiv.core.SiteReport;
import io.magicdiv.core.TestHooks;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.loop.MethodFacts;
import io.magicdiv.core.profile.DivisorCount;
import io.magicdiv.core.profile.Profile;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.ssa.Budget;
import io.magicdiv.core.ssa.DeadLocals;
import io.magicdiv.core.ssa.EnclosingClass;
import io.magicdiv.core.ssa.Site;
import io.magicdiv.core.ssa.SsaMethod;
import io.magicdiv.core.ssa.UnsupportedFlowException;
import io.magicdiv.core.target.Architecture;
import io.magicdiv.core.target.Target;
import io.magicdiv.core.target.Vectors;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Runs one generated method as written, rewritten and recording, and compares all that it does. */
public final class Trial {
  static final String ORIGINAL = "Original";

  /** The name differs so that JVM options can choose how only the rewritten code is compiled. */
  static final String REWRITTEN = "Rewritten";

  /** Whether the method is loaded as written, for the JVM's agent to rewrite. */
  private static final boolean UNDER_AGENT = Boolean.getBoolean("underAgent");

  private static final int INPUTS = 5;
  private static final List<Interval[]> RANGES = new ArrayList<>();
  private static String escapedRange;
  private static long observations;

  private final Node body;
  private final long seed;
  private Outcome outcome;

  Trial(Node body, long seed) {
    this.body = body;
    this.seed = seed;
  }

  /** Receives each entry of a loop, which says nothing of ranges. */
  public static void enter(String key) {}

  /** Receives each division's operands, which must lie in the ranges that analysis computed. */
  public static void record(long dividend, long divisor, String key) {
    Interval[] ranges = RANGES.get(SiteKey.fromText(key).index());
    observations++;
    if (!ranges[0].contains(dividend) || !ranges[1].contains(divisor)) {
      escapedRange =
          "%d by %d is outside %s by %s".formatted(dividend, divisor, ranges[0], ranges[1]);
    }
  }

  static long observations() {
    return observations;
  }

  /** Returns what was decided in the last call of {@link #failure}. */
  Outcome outcome() {
    return outcome;
  }

  /** Returns how the variants differ, if they do. */
  Optional<String> failure() {
    try {
      byte[] bytes = classBytes(REWRITTEN);
      TestHooks.reset();
      outcome =
          seed % 7 < 2
              ? Fixture.rewriteWithHooks(bytes, settings(bytes))
              : Fixture.rewrite(bytes, settings(bytes));
      List<String> expected = run(ORIGINAL, classBytes(ORIGINAL));
      byte[] changed = UNDER_AGENT ? bytes : outcome.rewritten();
      List<String> actual = changed == null ? expected : run(REWRITTEN, Fixture.runnable(changed));
      if (!actual.equals(expected)) {
        return Optional.of("expected " + expected + "\nbut was  " + actual);
      }
      if (seed % 4 == 1
          && !run(ORIGINAL, DeadLocals.clobber(classBytes(ORIGINAL), Code.HASH)).equals(expected)) {
        return Optional.of("a local that was taken for dead is read");
      }
      return seed % 4 == 0 ? recordingFailure(expected) : Optional.empty();
    } catch (Exception | LinkageError | AssertionError e) {
      return Optional.of(e + " at " + e.getStackTrace()[0]);
    }
  }

  private Optional<String> recordingFailure(List<String> expected) throws Exception {
    byte[] bytes = classBytes(ORIGINAL);
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, ClassReader.EXPAND_FRAMES);
    MethodNode method = type.methods.get(1);
    RANGES.clear();
    escapedRange = null;
    try {
      Budget budget = new Budget();
      budget.startMethod();
      MethodFacts facts =
          new MethodFacts(new SsaMethod(new EnclosingClass(type), method, budget), Set.of());
      Site.in(method).stream()
          .map(site -> facts.of(site.instruction()))
          .forEach(
              site ->
                  RANGES.add(
                      site == null
                          ? null
                          : new Interval[] {site.dividendRange(), site.divisorRange()}));
    } catch (UnsupportedFlowException e) {
      return Optional.empty();
    }
    byte[] recording =
        new Instrumenter(Type.getInternalName(Trial.class))
            .instrument(bytes, ClassScan.of(bytes), bytes);
    boolean same = recording == null || run(ORIGINAL, recording).equals(expected);
    return same ? Optional.ofNullable(escapedRange) : Optional.of("recording changed the outcome");
  }

  /** Varies the target, check mode, and a profile that is made up and so mostly wrong. */
  private Settings settings(byte[] bytes) {
    SplittableRandom random = new SplittableRandom(~seed);
    int release = random.nextInt(3) == 0 ? 17 : Math.max(Runtime.version().feature(), 21);
    Vectors vectors = random.nextBoolean() ? Vectors.AVX2 : Vectors.AVX512;
    Target target =
        new Target(
            release,
            Architecture.X86_64,
            Target.Execution.OPTIMISED,
            vectors,
            random.nextBoolean());
    List<SiteProfile> records = new ArrayList<>();
    if (random.nextInt(3) == 0) {
      for (SiteReport site : Fixture.rewrite(bytes, Settings.of(target)).sites()) {
        List<DivisorCount> divisors =
            List.of(
                new DivisorCount(World.divisor(random), 60_000),
                new DivisorCount(World.divisor(random), 40_000));
        List<Long> runs = List.of(0L, 0L, random.nextBoolean() ? 10L : 20_000L, 0L, 0L);
        records.add(
            new SiteProfile(
                site.key(), 100_000, divisors, 0, random.nextInt(64), random.nextBoolean(), runs));
      }
    }
    return new Settings(target, new Profile(records, List.of()), random.nextInt(3) == 0);
  }

  /** Returns the outcome of each input, and then of each again, by when the code is compiled. */
  private List<String> run(String name, byte[] bytes) throws ReflectiveOperationException {
    Class<?> type = Fixture.load(Classes.lazy(name), name, bytes);
    Method method = Fixture.method(type, "run");
    List<String> outcomes = new ArrayList<>();
    for (int input = 0; input < 2 * INPUTS; input++) {
      SplittableRandom random = new SplittableRandom(seed * INPUTS + input % INPUTS);
      World world = World.random(random);
      Object instance = type.getConstructor().newInstance();
      type.getField("own").setInt(instance, World.divisor(random));
      type.getField("pulse").setInt(instance, World.divisor(random));
      type.getField("shared").setInt(null, World.divisor(random));
      String result;
      try {
        result =
            method
                .invoke(
                    instance,
                    world,
                    World.divisor(random),
                    World.divisor(random),
                    World.divisor(random),
                    World.longDivisor(random),
                    World.longDivisor(random))
                .toString();
      } catch (InvocationTargetException e) {
        result =
            e.getCause()
                + " at "
                + Stream.of(e.getCause().getStackTrace())
                    .map(Object::toString)
                    .takeWhile(frame -> !frame.contains(".reflect."))
                    .toList();
      }
      String described =
          result.replace(REWRITTEN, ORIGINAL) + world.state() + type.getField("own").get(instance);
      outcomes.add(described);
    }
    return outcomes;
  }

  private byte[] classBytes(String name) {
    return Classes.withMethod(name, body, seed % 5 == 0 ? Opcodes.V1_5 : Opcodes.V1_8);
  }
}
