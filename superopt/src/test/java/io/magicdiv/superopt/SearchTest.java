package io.magicdiv.superopt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.sequence.Searched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
  private static final Budget BUDGET = new Budget(5, Duration.ofMinutes(5), 1L << 29);

  private static Search.Result search(Specification spec, Domain domain, Budget budget) {
    return new Search(Problem.standard(spec, domain), budget).run(status -> {});
  }

  private static Search.Found find(String expression, String range) {
    return (Search.Found)
        search(
            SpecificationCompiler.expression(expression, false),
            Domain.parse(range, false),
            BUDGET);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          x                                  # 0..9          # 0
          x / 255                            # 0..65025      # 2
          x % 3                              # 0..127        # 2
          Integer.lowestOneBit(x)            # -70000..70000 # 2
          Math.abs(x)                        # -70000..70000 # 3
          Integer.signum(x)                  # -70000..70000 # 4
          """)
  void findsTheShortestProgramAndPrintsItAsJava(String expression, String range, int operations) {
    Search.Found found = find(expression, range);
    assertThat(found.operations())
        .isLessThanOrEqualTo(operations)
        .isEqualTo(found.graph().operationCount());
    IntUnaryOperator printed = SpecificationCompiler.method(found.asJava()).function();
    IntUnaryOperator wanted = SpecificationCompiler.expression(expression, false).function();
    assertThat(
            IntStream.rangeClosed(found.domain().min(), found.domain().max())
                .filter(x -> printed.applyAsInt(x) != wanted.applyAsInt(x)))
        .isEmpty();
  }

  @Test
  void oneWrongInputInAMillionIsEnoughToRejectAProgram() {
    Specification spec = Specification.of(x -> x == 777_123 ? 0 : x + 1, List.of());
    Search.Result result =
        search(spec, new Domain(0, 1 << 20, false), new Budget(1, BUDGET.time(), BUDGET.bytes()));
    assertThat(((Search.NotFound) result).describe())
        .contains("length limit", "up to 1 operations is ruled out");
  }

  @Test
  void aPredicateMayAcceptSeveralAnswers() {
    assertThat(find("(r != 0) == (x % 2 != 0)", "-99..99").operations()).isEqualTo(1);
  }

  @Test
  void findsThePublishedFloatProgramWithASharedValue() throws IOException {
    Specification spec =
        SpecificationCompiler.method(Files.readString(Path.of("specs/LowestSetBitOrNegated.java")));
    Search.Found found = (Search.Found) search(spec, Domain.standard(true), BUDGET);
    assertThat(found.operations()).isEqualTo(4);
    int result =
        SpecificationCompiler.method(found.asJava())
            .function()
            .applyAsInt(Float.floatToIntBits(0x1.68p10f));
    assertThat(Float.intBitsToFloat(result)).isEqualTo(32f);
  }

  @Test
  void stopsAtEachLimit() {
    Specification hard = Specification.of(Integer::bitCount, List.of());
    Domain domain = new Domain(0, 1 << 20, false);
    assertThat(
            ((Search.NotFound)
                    search(hard, domain, new Budget(8, Duration.ofMillis(300), BUDGET.bytes())))
                .limit())
        .isEqualTo("time limit");
    assertThat(
            ((Search.NotFound) search(hard, domain, new Budget(8, BUDGET.time(), 1 << 20))).limit())
        .isEqualTo("memory limit");
  }

  @Test
  void reportsTheCompilersMessageOrTheInputThatThrew() {
    assertThatThrownBy(() -> find("x / y", "0..9")).hasMessageContaining("cannot find symbol");
    assertThatThrownBy(() -> find("0 / (x - 54321)", "0..99999"))
        .hasMessageContaining("ArithmeticException", "x = 54321");
  }

  @Test
  void theTableHoldsWhatTheSearchFinds() {
    Searched.Entry entry = TableWriter.entry(255, true).orElseThrow();
    Division division =
        new Division(Rounding.TRUNCATE, NumberType.INT, new Interval(0, entry.max()));
    assertThat(division.formula(Searched.INSTANCE, Searched.X, Expr.ofInt(255)).remainder())
        .isEqualTo(entry.program());
    assertThat(TableWriter.source(entry))
        .startsWith("new Searched.Entry(255, true, 66298, Searched.X.with(Operator.MULTIPLY, ");
    assertThat(TableWriter.entry(255, false)).isEmpty();
  }

  @Test
  void theWrittenTableImportsWhatTheCommittedOneNeeds() throws IOException {
    Path committed = Path.of("../core/src/main/java/io/magicdiv/core/sequence/SearchedTable.java");
    assertThat(TableWriter.SOURCE.lines())
        .containsAll(
            Files.readAllLines(committed).stream()
                .filter(line -> line.startsWith("import "))
                .toList());
  }
}
