package io.magicdiv.core.lower;

import static io.magicdiv.core.expr.NumberType.INT;
import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.Fixture;
import io.magicdiv.core.Outcome;
import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.Masks;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.sequence.DoubleDivision;
import io.magicdiv.core.sequence.Estimate;
import io.magicdiv.core.sequence.Floating;
import io.magicdiv.core.sequence.Formula;
import io.magicdiv.core.sequence.Lanes;
import io.magicdiv.core.sequence.Narrow;
import io.magicdiv.core.sequence.Reciprocal;
import io.magicdiv.core.sequence.Sequence;
import io.magicdiv.core.sequence.SplitProduct;
import io.magicdiv.core.sequence.Wide;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/** The long sweeps of 32-bit arithmetic, on emitted bytecode. */
@Tag("exhaustive")
class ExhaustiveTest {
  private static final Expr X = Expr.input("x", INT);
  private static final Expr D = Expr.input("d", INT);
  private static final List<Sequence> GENERAL =
      List.of(Wide.PLAIN, Lanes.INSTANCE, Reciprocal.INSTANCE);

  // Static final, so that the JIT inlines them. Each is zero iff every sequence is right.
  private static final IntBinaryOperator SIGNED_ERRORS = compile(errors(Rounding.TRUNCATE));
  private static final IntBinaryOperator UNSIGNED_ERRORS = compile(errors(Rounding.UNSIGNED));

  /** Real loops, so that the vectorised code is what gets checked. */
  private static final String LOOPS =
      """
      public static void map(int[] o, int[] a, int d) { for (int i = 0; i < a.length; i++) o[i] = %s; }
      """;

  @ParameterizedTest
  @CsvSource({
    "TRUNCATE, 3 5 7 10 11 255 641 1000 65535 65537 6700417 1000000007 1073741825 2147483647",
    "UNSIGNED, 3 7 10 14 19 255 641 1000 65537 1000000007 2147483647 -2147483647 -1431655765 -1"
  })
  void everyDividendIsDividedExactly(Rounding rounding, String divisors) throws Exception {
    boolean unsigned = rounding == Rounding.UNSIGNED;
    Map<String, byte[]> classes =
        Fixture.compile(LOOPS.formatted(unsigned ? "Integer.divideUnsigned(a[i], d)" : "a[i] / d"));
    List<Method> kernels = new ArrayList<>();
    for (String target : List.of("21 AVX512", "17 AVX2")) {
      Outcome outcome = Fixture.rewrite(Fixture.portable(classes), Fixture.forTarget(target));
      assertThat(outcome.sites().get(0).plan().sequence())
          .isEqualTo(GENERAL.get(kernels.size()).name());
      kernels.add(Fixture.method(Fixture.load(classes, "K", outcome.rewritten()), "map"));
    }
    long checked =
        Stream.of(divisors.split(" "))
            .parallel()
            .mapToLong(d -> sweep(kernels, Integer.parseInt(d), unsigned))
            .sum();
    assertThat(checked).isEqualTo(14L << 32);
  }

  private static long sweep(List<Method> kernels, int d, boolean unsigned) {
    int[] in = new int[2048];
    int[] expected = new int[in.length];
    int[] out = new int[in.length];
    long checked = 0;
    long divisor = unsigned ? Integer.toUnsignedLong(d) : d;
    for (long start = unsigned ? 0 : Integer.MIN_VALUE; checked < 1L << 32; start += in.length) {
      // The quotient is constant between multiples, so the reference divides once for each stretch.
      long quotient = start / divisor;
      long next = quotient * divisor + (quotient < 0 ? 1 : divisor);
      for (int i = 0; i < in.length; i++) {
        if (start + i == next) {
          next += ++quotient == 0 ? 2 * divisor - 1 : divisor;
        }
        in[i] = (int) start + i;
        expected[i] = (int) quotient;
      }
      for (Method kernel : kernels) {
        if (!Fixture.outcome(kernel, out, in, d).equals("null") || !Arrays.equals(out, expected)) {
          throw new AssertionError("wrong quotient by " + d + " near " + start);
        }
      }
      checked += in.length;
    }
    return checked;
  }

  /**
   * The error of a sequence grows with the dividend, and matters most just below a multiple. So the
   * last such dividend at each end, and the multiple beside it, are the worst cases.
   */
  @Test
  void everyDivisorIsExactAtItsWorstDividends() {
    long checked =
        IntStream.range(0, 1 << 12).parallel().mapToLong(ExhaustiveTest::sweepDivisors).sum();
    assertThat(checked).isEqualTo((1L << 32) - 33);
  }

  private static long sweepDivisors(int block) {
    long checked = 0;
    for (int low = 0; low < 1 << 20; low++) {
      int d = block << 20 | low;
      if ((d & d - 1) != 0) {
        int errors = UNSIGNED_ERRORS.applyAsInt(d < 0 ? 1 : Integer.divideUnsigned(-1, d), d);
        if ((errors | (d > 0 ? SIGNED_ERRORS.applyAsInt(Integer.MAX_VALUE / d, d) : 0)) != 0) {
          throw new AssertionError("wrong quotient by " + d);
        }
        checked++;
      }
    }
    return checked;
  }

  /** Here x is the greatest quotient that the divisor can give. */
  private static Expr errors(Rounding rounding) {
    Expr multiple = X.times(D);
    List<List<Expr>> cases =
        new ArrayList<>(List.of(List.of(multiple, X), List.of(multiple.minus(1), X.minus(1))));
    if (rounding == Rounding.UNSIGNED) {
      cases.add(List.of(Expr.ofInt(-1), X));
    } else {
      cases.add(List.of(Expr.ofInt(Integer.MAX_VALUE), X));
      cases.add(List.of(Expr.ofInt(Integer.MIN_VALUE), X.negate()));
      cases.add(List.of(multiple.minus(1).negate(), X.minus(1).negate()));
      cases.add(List.of(multiple.negate(), X.negate()));
    }
    Expr errors = Expr.ofInt(0);
    for (Sequence sequence : GENERAL) {
      for (List<Expr> pair : cases) {
        errors =
            errors.or(
                Division.of(rounding, INT)
                    .formula(sequence, pair.get(0), D)
                    .quotient()
                    .xor(pair.get(1)));
      }
    }
    return errors;
  }

  @ParameterizedTest
  @CsvSource({"-32768, 32767", "0, 65535"})
  void sixteenBitOperandsAreDividedExactlyByFloatingAndNarrow(int min, int max) {
    Interval range = new Interval(min, max);
    Division division = new Division(Rounding.TRUNCATE, INT, range);
    Formula single = division.formula(Floating.forOperands(division, range), X, D);
    Formula twice = division.formula(Floating.forOperands(division, Interval.INT), X, D);
    Expr quotient = X.over(D);
    IntBinaryOperator floating =
        compileBlock(
            single
                .quotient()
                .xor(quotient)
                .or(twice.quotient().xor(quotient))
                .or(division.formula(DoubleDivision.INSTANCE, X, D).quotient().xor(quotient))
                .or(single.remainder().xor(X.minus(quotient.times(D)))));
    IntBinaryOperator narrow =
        compileBlock(
            division
                .formula(Narrow.INSTANCE, X, D)
                .quotient()
                .xor(single.quotient())
                .or(division.formula(Reciprocal.SINGLE, X, D).quotient().xor(single.quotient())));
    long wrong =
        IntStream.rangeClosed(min, max)
            .parallel()
            .filter(d -> d != 0)
            .filter(
                d ->
                    floating.applyAsInt(min, d) != 0
                        || division.isGeneralDivisor(Narrow.INSTANCE, d)
                            && narrow.applyAsInt(min, d) != 0)
            .count();
    assertThat(wrong).isZero();
  }

  /** An {@code int} and a {@code float} stand in for the {@code long} and the {@code double}. */
  @ParameterizedTest
  @CsvSource({"false, 3 641 262143", "true, 8193 1000003 536870911"})
  void estimatesAreExactForEveryDividendAtHalfTheirWidth(boolean compares, String divisors) {
    Sequence sequence = compares ? Estimate.COMPARED : Estimate.REFINED;
    for (Rounding rounding : List.of(Rounding.TRUNCATE, Rounding.FLOOR, Rounding.UNSIGNED)) {
      Division division = Division.of(rounding, INT);
      for (int d : Stream.of(divisors.split(" ")).map(Integer::valueOf).toList()) {
        assertThat(division.isGeneralDivisor(sequence, d)).isTrue();
        assertZeroEverywhere(differences(division, sequence, d));
      }
    }
  }

  private static Expr differences(Division division, Sequence sequence, int d) {
    Formula actual = division.formula(sequence, X, Expr.ofInt(d));
    Formula expected = division.formula(Wide.PLAIN, X, Expr.ofInt(d));
    return actual
        .quotient()
        .xor(expected.quotient())
        .or(actual.remainder().xor(expected.remainder()));
  }

  /** The proof of {@code complement}, with a {@code short} in place of the {@code long}. */
  @Test
  void theComplementIsExactForAllSixteenBitOperands() {
    for (int d = 3; d <= Short.MAX_VALUE; d++) {
      int log = 32 - Integer.numberOfLeadingZeros(d - 1);
      int magic = (short) ((1 << 15 + log) / d);
      int errors = 0;
      for (int x = 0; x <= Short.MAX_VALUE && Integer.bitCount(d) > 1; x++) {
        errors |= (x - (~x * magic >> 16) >> log - 1) ^ x / d;
      }
      assertThat(errors).as("%d", d).isZero();
    }
  }

  /** The dividend holds both factors. */
  @ParameterizedTest
  @ValueSource(ints = {3, 40_961, 65_537, 1_000_003})
  void splitProductsAreExactForAllSixteenBitFactors(int d) {
    Expr product = X.ushr(16).to(NumberType.LONG).times(X.and(0xFFFF).to(NumberType.LONG));
    Formula formula =
        Division.of(Rounding.TRUNCATE, NumberType.LONG)
            .formula(SplitProduct.INSTANCE, product, Expr.ofLong(d));
    Expr quotient = product.over(Expr.ofLong(d));
    Expr errors =
        formula
            .quotient()
            .xor(quotient)
            .or(formula.remainder().xor(product.minus(quotient.times(Expr.ofLong(d)))))
            .to(INT);
    assertZeroEverywhere(Masks.select(formula.conditions().get(0), errors, Expr.ofInt(0)));
  }

  private static void assertZeroEverywhere(Expr errors) {
    IntBinaryOperator block = compileBlock(errors);
    assertThat(
            IntStream.range(0, 1 << 16)
                .parallel()
                .filter(upper -> block.applyAsInt(upper << 16, 0) != 0))
        .isEmpty();
  }

  /** Returns the function, joined by or over 65,536 dividends from the given one on. */
  private static IntBinaryOperator compileBlock(Expr function) {
    return compile(
        out -> {
          LabelNode top = new LabelNode();
          int any = 3;
          int left = 4;
          out.push(0);
          out.store(INT, any);
          out.push(1 << 16);
          out.store(INT, left);
          out.add(top);
          new ExprEmitter(out, Map.of(X, 1, D, 2), 5, List.of(function)).emit(function);
          out.load(INT, any);
          out.op(Opcodes.IOR);
          out.store(INT, any);
          out.add(new IincInsnNode(1, 1));
          out.add(new IincInsnNode(left, -1));
          out.load(INT, left);
          out.jump(Opcodes.IFGT, top);
          out.load(INT, any);
        });
  }

  private static IntBinaryOperator compile(Expr function) {
    return compile(
        out -> new ExprEmitter(out, Map.of(X, 1, D, 2), 3, List.of(function)).emit(function));
  }

  private static IntBinaryOperator compile(Consumer<Assembler> body) {
    ClassNode type = new ClassNode();
    type.visit(
        Opcodes.V1_8,
        Opcodes.ACC_PUBLIC,
        "F",
        null,
        "java/lang/Object",
        new String[] {"java/util/function/IntBinaryOperator"});
    MethodVisitor constructor = type.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
    constructor.visitVarInsn(Opcodes.ALOAD, 0);
    constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    constructor.visitInsn(Opcodes.RETURN);
    MethodNode method =
        (MethodNode) type.visitMethod(Opcodes.ACC_PUBLIC, "applyAsInt", "(II)I", null, null);
    Assembler out = new Assembler(method, 0);
    body.accept(out);
    out.op(Opcodes.IRETURN);
    method.instructions = out.code;
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    type.accept(writer);
    try {
      return (IntBinaryOperator)
          Fixture.load(Map.of(), "F", writer.toByteArray()).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }
}
