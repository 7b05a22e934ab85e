package io.magicdiv.core.sequence;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Uses a program that the superoptimizer found for one literal and a range of dividends. */
public final class Searched extends Sequence {
  public static final Sequence INSTANCE = new Searched();

  /** The input of every entry's program. */
  public static final Expr X = Expr.input("x", NumberType.INT);

  /** A program that gives the quotient or the remainder for each x from 0 to {@code max}. */
  public record Entry(int divisor, boolean remainder, int max, Expr program) {}

  private Searched() {
    super("searched", "The program has been run on every dividend in its range.\n");
  }

  /** Returns whether an entry gives that result for all of the division's dividends. */
  public static boolean covers(Division division, long d, boolean remainder) {
    return division.rounding() != Rounding.CEILING && find(division.range(), d, remainder) != null;
  }

  @Override
  boolean isIntOnly() {
    return true;
  }

  @Override
  Expr quotient(Dividend x, Expr d) {
    Expr program = find(x.range(), d.bits(), false);
    return program == null ? Wide.PLAIN.quotient(x, d) : program.substitute(Map.of(X, x.value()));
  }

  @Override
  Expr remainder(Dividend x, Expr d) {
    Expr program = find(x.range(), d.bits(), true);
    return program == null ? super.remainder(x, d) : program.substitute(Map.of(X, x.value()));
  }

  private static @Nullable Expr find(Interval range, long d, boolean remainder) {
    for (Entry entry : SearchedTable.ENTRIES) {
      if (entry.divisor == d
          && entry.remainder == remainder
          && new Interval(0, entry.max).contains(range)) {
        return entry.program;
      }
    }
    return null;
  }
}
