package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Opcodes;

/** Kernels carry out a loop's trips with no guard, so each way of going wrong is tried. */
class KernelTest {
  private static final int LENGTH = 5_000;
  private static final String MEMBERS =
      """
      int[] fa, fb, fo; int fk = 77; volatile int vk = 5; Other other = new Other(); static class Other { int k = 3; int[] b; }
      static int run(int[] a, int[] b, int[] o, int from, int n) {
        K k = new K(); k.fa = a; k.fb = k.other.b = b; k.fo = o;
        return k.loop(a, b, o, from, n);
      }
      int loop(int[] a, int[] b, int[] o, int from, int n) { int t = 0; %s return 0; }
      """;

  private record Call(int[] a, int[] b, int[] o, int from, int n) {
    private static final int[] DIVIDENDS = new SplittableRandom(1).ints(LENGTH).toArray();
    private static final int[] DIVISORS =
        new SplittableRandom(2).ints(LENGTH).map(d -> d >> (d >> 8) | 1).toArray();

    static Call ordinary() {
      return new Call(DIVIDENDS.clone(), DIVISORS.clone(), new int[LENGTH], 0, LENGTH);
    }

    Call with(int index, int dividend, int divisor) {
      a[index] = dividend;
      b[index] = divisor;
      return this;
    }

    String outcome(Method method) {
      return Fixture.outcome(method, a, b, o, from, n)
          + Arrays.deepHashCode(new Object[] {a, b, o});
    }
  }

  private static final List<UnaryOperator<Call>> VARIATIONS =
      List.of(
          call -> call,
          call -> call.with(0, 1, 0),
          call -> call.with(1_300, 0, 0),
          call -> call.with(LENGTH - 1, 1, 0),
          call -> call.with(700, Integer.MIN_VALUE, -1),
          call ->
              call.with(700, Integer.MAX_VALUE, -1).with(701, Integer.MAX_VALUE, Integer.MIN_VALUE),
          call -> new Call(call.a, call.b, call.a, 0, LENGTH),
          call -> new Call(call.a, call.b, call.b, 7, LENGTH - 9),
          call -> new Call(call.a, call.b, call.o, 0, 4_097),
          call -> new Call(null, call.b, call.o, 0, LENGTH),
          call -> new Call(call.a, null, call.o, 0, LENGTH),
          call -> new Call(call.a, call.b, null, 0, LENGTH),
          call -> new Call(Arrays.copyOf(call.a, 4_500), call.b, call.o, 0, LENGTH),
          call -> new Call(call.a, Arrays.copyOf(call.b, 4_500), call.o, 0, LENGTH),
          call -> new Call(call.a, call.b, new int[LENGTH - 1], 0, LENGTH),
          call -> new Call(call.a, call.b, call.o, -1, LENGTH),
          call -> new Call(call.a, call.b, call.o, LENGTH, Integer.MIN_VALUE));

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '#',
      textBlock =
"""
                    FOR o[i] = a[i] / b[i];                                                # true
          FOR o[i] = a[i] % b[i];                                                # true
          FOR a[i] /= b[i];                                                      # true
          FOR o[i] = fk / b[i];                                                  # true
          FOR fo[i] = Math.min((fa[i] >> 8) * n / fb[i], 255);                   # true
          for (int i = 0; i < o.length; i++) o[i] = a[i] / b[i] + a[i];          # true
          FOR { t = a[i]; o[i] = t / b[i]; } try { if (n < 0) t = 1; throw new Error(); } catch (Error e) { if (n > 0) return t; } # true
          int i = from; try { while (i < n) { o[i] = a[i] / b[i]; i++; } } catch (RuntimeException e) { return i; } # true
          int i = from; do { o[i] = a[i] / b[i]; } while (i++ < n);              # true
          FOR { o[i] = a[i] / b[i] + t; t = n; }                                 # true
          FOR { int unused = fa.length; o[i] = 9 / b[i]; }                       # true
          FOR o[i] = a[i] / b[i] + o[i] + i;                                     # true
          for (int i = from; i <= n - 1; i++) o[i] = a[i] / fk;                  # true
          for (int i = from + 1; i < n; i++) o[i] = a[i - 1] / fk;               # true
          for (int i = from + 1; i < n; i++) o[i - 1] = a[i] / fk;               # true
          for (int i = n - 1; i >= from; i--) o[i] = a[i] % fk;                  # true
          int s = 3; while (t < n - 3) o[t++] = a[s++] / fk; if (n > 0) return s + t; # true
          FOR o[(a[i] & 0xFFFF) / fk]++;                                         # true
          FOR o[a[i] / (fk << 20) + 30 + from * 4000]++;                         # true
          FOR { int q = a[i] / fk; o[i] = q > 255 ? 255 : q < 0 ? 0 : q; }       # true
          FOR o[i] = (int) ((long) (a[i] & 63) * (b[i] & 0xFFFFFFF | i >> 11 << 31) % fk); # true
          FOR o[i] = (int) ((long) (a[i] >>> 1) * fk / (n | 1)) + (int) ((long) (b[i] >>> 1) * 9 % fk); # true
          FOR o[i] = a[i] > 0 ? a[i] / fk : -1;                                  # true
          FOR if (a[i] % fk == 0) t++; if (n > 0) return t;                      # true
          long sum = 1; FOR { sum += a[i] / fk; t ^= b[i] % fk; } if (n > 0) return (int) (sum >> 9) + t; # true
          int[][] rows = {a, b, o}; FOR rows[2][i] = rows[from & 1][i] / fk;     # true
          try { FOR { int x = a[i]; o[i] = x / b[i]; t = x; } } catch (RuntimeException e) { return t; } # false
          FOR o[(a[i] & 0xFFFF) / fk - 9 + (i < 99 ? 9 : 0)] = i;                # true
          FOR t = t - a[i] / fk - b[i]; if (n > 0) return t;                     # true
          FOR { int q = a[i] / fk, w = b[i]; o[i] = 9 > q ? 9 : q < w ? w : q; } # true
          K twin = new K(); twin.fk = 5; FOR o[i] = a[i] / twin.fk;              # false
          FOR o[i] = a[i] / b[i] + vk;                                           # false
          FOR o[i] = a[i] / b[i] + other.k;                                      # false
          FOR o[i] = a[i] / other.b[i];                                          # false
          FOR if (a[i] > 0) o[i] = a[i] / b[i];                                  # false
          FOR { if (b[i] == 0) break; o[i] = a[i] / fk; }                        # false
          FOR t = (t * 31 + a[i]) % fk; if (n > 0) return t;                     # true
""")
  void behavesAsTheLoopDid(String loop, boolean getsKernel) {
    Map<String, byte[]> classes =
        Fixture.compile(MEMBERS.formatted(loop.replace("FOR", "for (int i = from; i < n; i++)")));
    Method original = Fixture.method(Fixture.load(classes, "K", classes.get("K")), "run");
    Method rewritten = rewritten(classes);
    long before = TestHooks.usefulCalls();
    Call.ordinary().outcome(rewritten);
    assertThat(TestHooks.usefulCalls() > before).isEqualTo(getsKernel);
    for (UnaryOperator<Call> variation : VARIATIONS) {
      assertThat(variation.apply(Call.ordinary()).outcome(rewritten))
          .as("variation %d", VARIATIONS.indexOf(variation))
          .isEqualTo(variation.apply(Call.ordinary()).outcome(original));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
    FOR o[i] = a[i] / fk;                              # -1   # 4999
    FOR o[i + from] = a[i] / fk;                       # -1   # 4999
    FOR o[(a[i] & 0xFFFF) / fk]++;                     # -1   # 4999
    for (int i = n - 1; i >= 0; i--) o[i] = a[i] / fk; # -1   # -4998
    FOR o[i] = a[i] / b[i];                            # -1   # 4999
    FOR o[i] = a[i] / b[i];                            # 100  # 64
    FOR o[i] = a[i] / b[i];                            # 1100 # 1088
    FOR o[i] = a[i] / fk + b[n];                       # -1   # 0
    FOR o[i] = a[i] / fk + b[from - 1];                # -1   # 0
    """)
  void aKernelRunsAllTheTripsThatItSafelyCan(String loop, int zeroAt, int added) {
    Map<String, byte[]> classes =
        Fixture.compile(MEMBERS.formatted(loop.replace("FOR", "for (int i = from; i < n; i++)")));
    Supplier<Call> call = () -> zeroAt < 0 ? Call.ordinary() : Call.ordinary().with(zeroAt, 1, 0);
    assertThat(call.get().outcome(rewritten(classes)))
        .isEqualTo(
            call.get()
                .outcome(Fixture.method(Fixture.load(classes, "K", classes.get("K")), "run")));
    assertThat(TestHooks.lastResult()).isEqualTo(added);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FOR fo[i] = fa[i] / fk;",
        "FOR o[i] = a[i] / 1000;",
        "for (int i = from; i + 1 < n; i++) o[i] = a[i] % fk;"
      })
  void aKernelInPlaceBehavesAsTheLoopDid(String loop) {
    Map<String, byte[]> classes =
        Fixture.compile(MEMBERS.formatted(loop.replace("FOR", "for (int i = from; i < n; i++)")));
    Outcome outcome = Fixture.rewrite(Fixture.portable(classes), Fixture.forRelease(17));
    assertThat(outcome.sites()).map(Fixture::verdict).containsExactly("kernel lanes");
    Method original = Fixture.method(Fixture.load(classes, "K", classes.get("K")), "run");
    Method rewritten = Fixture.method(Fixture.load(classes, "K", outcome.rewritten()), "run");
    for (UnaryOperator<Call> variation : VARIATIONS) {
      assertThat(variation.apply(Call.ordinary()).outcome(rewritten))
          .isEqualTo(variation.apply(Call.ordinary()).outcome(original));
    }
  }

  @Test
  @Tag("slow")
  void aZeroFromAnotherThreadThrowsOrIsNotSeen() throws InterruptedException {
    Method rewritten =
        rewritten(
            Fixture.compile(MEMBERS.formatted("for (int i = 0; i < n; i++) o[i] = a[i] / b[i];")));
    int[] a = IntStream.generate(() -> 70).limit(LENGTH).toArray();
    int[] b = IntStream.generate(() -> 7).limit(LENGTH).toArray();
    VarHandle element = MethodHandles.arrayElementVarHandle(int[].class);
    Thread meddler =
        new Thread(
            () -> {
              for (int step = 0; !Thread.interrupted(); step++) {
                element.setVolatile(b, 2_000, step % 2 * 7);
              }
            });
    meddler.start();
    try {
      for (int round = 0; round < 2_000; round++) {
        int[] out = new int[LENGTH];
        int done = Fixture.outcome(rewritten, a, b, out, 0, LENGTH).equals("0") ? LENGTH : 2_000;
        assertThat(IntStream.range(0, LENGTH).allMatch(i -> out[i] == (i < done ? 10 : 0)))
            .isTrue();
      }
    } finally {
      meddler.interrupt();
      meddler.join();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"o[i] = a[i] / b[i];", "o[i] = a[i + 1] / fk;", "o[a[i] / fk]++;"})
  void codeThatIsRewrittenAheadOfTimeAllocatesNothing(String trip) {
    byte[] original =
        Fixture.portable(
            Fixture.compile(
                "static void m(int[] a, int[] b, int[] o, int fk) { for (int i = 0; i < o.length; i++) "
                    + trip
                    + " }"));
    List<Integer> opcodes = new ArrayList<>();
    Fixture.edited(
        Fixture.rewrite(original, Fixture.forRelease(21)).rewritten(),
        (method, instruction) -> opcodes.add(instruction.getOpcode()));
    assertThat(opcodes).doesNotContain(Opcodes.NEW, Opcodes.NEWARRAY, Opcodes.ANEWARRAY);
  }

  private static Method rewritten(Map<String, byte[]> classes) {
    TestHooks.reset();
    return Fixture.method(
        Fixture.load(
            classes,
            "K",
            Fixture.rewriteWithHooks(Fixture.portable(classes), Fixture.forTarget("21 AVX2"))
                .rewritten()),
        "run");
  }

  @Test
  void aNullPointerExceptionStillNamesAParameterThatTheLoopSteps() {
    Map<String, byte[]> classes =
        Fixture.compile(
            "static int m(int[] a, int[][] rows, int i, int d) { for (; i < a.length; i++) a[i] /= d; return rows[i].length; }");
    Object[] arguments = {new int[99], new int[100][], 0, 7};
    String expected =
        Fixture.outcome(
            Fixture.method(Fixture.load(classes, "K", classes.get("K")), "m"), arguments);
    for (Outcome outcome :
        List.of(
            Fixture.rewriteWithHooks(classes.get("K"), Fixture.forRelease(17)),
            Fixture.rewrite(classes.get("K"), Fixture.forRelease(17)))) {
      assertThat(outcome.sites())
          .map(Fixture::verdict)
          .noneMatch(verdict -> verdict.startsWith("kernel"));
      assertThat(
              Fixture.outcome(
                  Fixture.method(Fixture.load(classes, "K", outcome.rewritten()), "m"), arguments))
          .isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
    int i = 0; while (i < a.length) { a[i] /= d; i++; }                        # true
    int i = 0; try { d++; } finally { while (i < a.length) { a[i] /= d; i++; } } # true
    for (int i = 0; i < a.length; i++) { a[i] /= d; Math.abs(1L + i); }        # false
    """)
  void aCallMayFollowATryBlockButTakesNoValueThatIsOnlyDropped(String body, boolean outlined)
      throws MalformedClassException {
    assertThat(
            ClassScan.of(Fixture.compile("static void m(int[] a, int d) { " + body + " }").get("K"))
                    .methods()
                    .get(1)
                    .loopAround(0)
                != null)
        .isEqualTo(outlined);
  }
}
