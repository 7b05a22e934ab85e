package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.ssa.DivisionKind;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Counts how often the original instruction still runs, to see that the guesses come true. */
public class HoistingTest {
  private static int slowDivisions;

  /** Called by rewritten code in front of each original instruction. */
  public static void countSlowDivision() {
    slowDivisions++;
  }

  private static final String MEMBERS =
      """
      static int sd; int f; int[] t; K next; Other other = new Other();
      static class Other { int f; int n; }
      static long run(int n, int d) {
        K k = new K(); sd = k.f = k.other.f = d; k.other.n = n;
        k.t = new int[Math.max(d, 0)]; k.next = d == 13 ? null : k;
        return k.loop(new int[2000], n, d, k, "x".repeat(n));
      }
      long loop(int[] a, int n, int d, K k, String text) { long s = 0; %s return s; }
      """;

  @ParameterizedTest(name = "{0} n={1} d={2}")
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          for (int i = 0; i < n; i++) s += s ^ (a[i] + i) / d;                                   # 15  # 7  # 15
          for (int i = 0; i < n; i++) s += s ^ (a[i] + i) / d;                                   # 16  # 7  # 0
          for (int i = 0; i < n; i++) s += s ^ (a[i] + i) / d;                                   # 3   # 8  # 3
          for (int i = 0; i < n; i++) s += s ^ (a[i] + i) / d;                                   # 16  # 8  # 0
          for (int i = 0; i < n; i++) s += s ^ (a[i] + i) / d;                                   # 50  # -7 # 50
          for (int i = 0; i < n; i++) s += (a[i] + 1L << 40) / d;                                # 31  # 7  # 31
          for (int i = 0; i < n; i++) s += (a[i] + 1L << 40) / d;                                # 32  # 7  # 0
          for (int i = 0; i < n; i++) if (i > 9) s += i / d;                                     # 511 # 7  # 501
          for (int i = 0; i < n; i++) if (i > 9) s += i / d;                                     # 512 # 7  # 0
          for (int i = n; i > 0; i -= 2) s += i / d;                                             # 30  # 7  # 15
          for (int i = n; i > 0; i -= 2) s += i / d;                                             # 32  # 7  # 0
          for (int i = 0; i != n; i++) s += i / d;                                               # 16  # 7  # 0
          for (int i = n; i != 0; i--) s += i / d;                                               # 16  # 7  # 0
          for (int i = 0; n > i; i = d + i) s += i / d;                                          # 105 # 7  # 15
          for (int i = 0; n > i; i = d + i) s += i / d;                                          # 112 # 7  # 0
          for (int i = n; i >= 0; i -= d) s += i / d;                                            # 112 # 7  # 0
          for (long i = 5; i < n; i++) s += (int) i / d;                                         # 21  # 7  # 0
          for (int i = n - 10; i < n; i++) s += i / d;                                           # 99  # 7  # 10
          do { s += n / d; } while (--n > 0);                                                    # 20  # 7  # 0
          for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) s += (i + j) / d;              # 3   # 7  # 9
          for (int j = 0; j < n; j++) for (int i = 0; i < n; i++) s += (i + j) / d;              # 4   # 7  # 0
          for (int j = 0; j < n; j += 2) for (int i = 0; i < n; i += 2) s += (i + j) / d;        # 6   # 7  # 9
          for (int j = 0; j < n; j++) for (int i = j; i < n; i++) s += i / d;                    # 17  # 7  # 120
          for (int j = 3; j < 6; j++) for (int i = 0; i < n; i++) s += i / j;                    # 16  # 7  # 0
          for (int i = 0; i < n; i++) s += i / f + i % sd;                                       # 16  # 7  # 0
          for (int i = 0; i < n; i++) s += i / k.next.t.length;                                  # 16  # 7  # 0
          for (int i = 0; i < n; i++) s += i / (Math.max(f, 3) * 5 - n / 2);                     # 16  # 7  # 0
          for (int i = 0; i < other.n; i++) s += i / other.f;                                    # 16  # 7  # 0
          for (int i = 0; i < text.length(); i++) s += text.charAt(i) % d;                       # 16  # 7  # 0
          for (int i = 0; i < n; i++) s += k.next == null ? 1 : i / k.next.f;                    # 600 # 13 # 0
          k = null; for (int i = 0; i < n; i++) s += k == null ? 1 : i / k.f;                    # 600 # 7  # 0
          for (int i = 0; i < n; i++) { int e = d + 2; s += i / e; }                             # 16  # 7  # 0
          """)
  void takesTheFastPathWhenTheLoopIsLongEnough(String loop, int n, int d, int expectedSlow) {
    Map<String, byte[]> classes = Fixture.compile(MEMBERS.formatted(loop));
    Outcome outcome =
        Fixture.rewrite(
            Fixture.withVersion(classes.get("K"), Opcodes.V17), Fixture.forTarget("17 NONE"));
    assertThat(outcome.rewritten()).isNotNull();
    Class<?> counting = Fixture.load(classes, "K", countingSlowPath(outcome.rewritten()));
    slowDivisions = 0;
    String expected =
        Fixture.outcome(Fixture.method(Fixture.load(classes, "K", classes.get("K")), "run"), n, d);
    assertThat(Fixture.outcome(Fixture.method(counting, "run"), n, d)).isEqualTo(expected);
    assertThat(slowDivisions).isEqualTo(expectedSlow);
  }

  @Test
  void aFieldThatFailsToLinkStillFailsAtItsOwnInstruction() {
    Map<String, byte[]> classes =
        new HashMap<>(
            Fixture.compile(
                """
        static int steps;
        static class Other { int f; }
        static String run() {
          try { loop(new Other(), 100); return "linked"; }
          catch (NoSuchFieldError e) { return steps + " at " + e.getStackTrace()[0].getLineNumber(); }
        }
        static int loop(Other other, int n) { int s = 0; for (int i = 0; i < n; i++) {
          steps++;
          s += i / other.f; } return s; }
        """));
    classes.put("K$Other", Fixture.compile("static class Other { }").get("K$Other"));
    Outcome outcome = Fixture.rewrite(classes.get("K"), Fixture.forRelease(17));
    assertThat(outcome.sites()).map(Fixture::verdict).containsExactly("hoisted wide");
    assertThat(
            Fixture.outcome(Fixture.method(Fixture.load(classes, "K", outcome.rewritten()), "run")))
        .isEqualTo("1 at 9");
  }

  /** The original instruction is the only division that follows loads of two adjacent locals. */
  private static byte[] countingSlowPath(byte[] rewritten) {
    return Fixture.edited(
        rewritten,
        (method, instruction) -> {
          if (DivisionKind.of(instruction) != null
              && instruction.getPrevious() instanceof VarInsnNode divisor
              && divisor.getPrevious() instanceof VarInsnNode dividend
              && divisor.var > dividend.var) {
            method.instructions.insertBefore(
                instruction,
                new MethodInsnNode(
                    Opcodes.INVOKESTATIC,
                    Type.getInternalName(HoistingTest.class),
                    "countSlowDivision",
                    "()V"));
          }
        });
  }
}
