package io.magicdiv.core.sequence;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Operands;
import io.magicdiv.core.expr.Rounding;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SearchedTest {
  static List<Searched.Entry> entries() {
    return SearchedTable.ENTRIES;
  }

  @ParameterizedTest
  @MethodSource("entries")
  void isRightForEveryDividendOfItsRange(Searched.Entry entry) {
    int d = entry.divisor();
    Expr program = entry.program();
    assertThat(
            IntStream.rangeClosed(0, entry.max())
                .filter(x -> evaluate(program, x) != (entry.remainder() ? x % d : x / d)))
        .isEmpty();

    Division whole = new Division(Rounding.TRUNCATE, NumberType.INT, new Interval(0, entry.max()));
    Formula formula = whole.formula(Searched.INSTANCE, Searched.X, Expr.ofInt(d));
    assertThat(entry.remainder() ? formula.remainder() : formula.quotient()).isEqualTo(program);
    assertThat(List.of(evaluate(formula.quotient(), 1000), evaluate(formula.remainder(), 1000)))
        .containsExactly(1000L / d, 1000L % d);
    assertThat(Searched.covers(whole, d, entry.remainder())).isTrue();
    for (Interval beyond : List.of(new Interval(-1, 9), new Interval(0, entry.max() + 1))) {
      assertThat(
              Searched.covers(
                  new Division(Rounding.TRUNCATE, NumberType.INT, beyond), d, entry.remainder()))
          .isFalse();
    }
  }

  /** Quicker than substitution, which builds a graph for each input. */
  private static long evaluate(Expr node, int x) {
    List<Expr> operands = node.operands();
    if (operands.isEmpty()) {
      return node.isConstant() ? node.bits() : x;
    }
    Expr first = operands.get(0);
    return Operands.fold(
        node.operator(),
        node.type(),
        first.type(),
        evaluate(first, x),
        evaluate(operands.get(operands.size() - 1), x));
  }
}
