package io.magicdiv.core;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.Interval;
import io.magicdiv.core.expr.NumberType;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.lower.HelperClass;
import io.magicdiv.core.lower.SiteCode;
import io.magicdiv.core.sequence.Complement;
import io.magicdiv.core.sequence.Division;
import io.magicdiv.core.sequence.Formula;
import io.magicdiv.core.sequence.Sequence;
import io.magicdiv.core.sequence.Wide;
import io.magicdiv.core.strategy.ScalarGuard;
import io.magicdiv.core.target.Costs;
import io.magicdiv.core.target.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the classes that divide for a live site once its divisors are known. */
public final class Specialiser {
  /** The field of a table's class that must be set to {@link Table#entries} before it is used. */
  public static final String TABLE_FIELD = HelperClass.TABLE;

  /**
   * With this many slots for each divisor, a hash without collisions is soon found for up to a
   * hundred or so.
   */
  private static final int SLOTS_FOR_DIVISOR = 16;

  private static final int HASHES_TRIED = 1_000;

  private final String className;
  private final Division division;
  private final boolean remainder;
  private final ScalarGuard guard;
  private final Target target;

  /**
   * A class whose method {@code held(x, d)} returns d if the table has that divisor, and whose
   * {@code divide(x, d)} then gives the result.
   */
  public static final class Table {
    public final byte[] classFile;
    public final long[] entries;
    public final List<Long> divisors;

    private Table(byte[] classFile, long[] entries, List<Long> divisors) {
      this.classFile = classFile;
      this.entries = entries;
      this.divisors = divisors;
    }
  }

  /** Creates one for the operation in the code that a site passes to the hook. */
  public Specialiser(String internalName, int siteCode, Target target) {
    this.className = internalName;
    SiteCode code = new SiteCode(siteCode);
    this.division = code.division();
    this.remainder = code.remainder();
    this.guard = new ScalarGuard(target, division.rounding(), code.surroundings());
    this.target = target;
  }

  /**
   * Returns whether a test that the dividend is not negative would save more than it costs, with
   * these divisors.
   */
  public boolean gainsWithoutSign(List<Long> divisors) {
    return division.type() == NumberType.LONG
        && (division.rounding() != Rounding.TRUNCATE
            || Collections.min(divisors) > Costs.LARGEST_RADIX);
  }

  /**
   * Returns a class whose method {@code divide(x, d)} ignores d, and divides by a positive
   * constant.
   *
   * @param withoutSign whether x is a {@code long} that the caller has tested not to be negative
   */
  public byte[] constant(long divisor, boolean withoutSign) {
    HelperClass helper = new HelperClass(className);
    helper.add("divide", byConstant(divisor, withoutSign), Map.of());
    return helper.toBytes();
  }

  /**
   * Returns whether inlining may remove a {@link ScalarGuard}. What remains must then be the
   * operation as written.
   */
  public boolean guardMayFold() {
    return guard.mayFold();
  }

  /**
   * Returns a class whose method {@code zero(x, d)} gives the value of a {@link ScalarGuard}, or
   * null if these divisors need none.
   */
  public byte @Nullable [] scalarGuard(List<Long> divisors, boolean inTable, boolean withoutSign) {
    boolean needed = inTable && guard.isNeeded(HelperClass.X, byTable());
    for (long divisor : inTable ? List.<Long>of() : divisors) {
      needed |= guard.isNeeded(HelperClass.X, byConstant(divisor, withoutSign));
    }
    if (!needed) {
      return null;
    }
    HelperClass helper = new HelperClass(className);
    helper.add("zero", guard.zero(HelperClass.X, HelperClass.D), Map.of());
    return helper.toBytes();
  }

  private Expr byTable() {
    return result(
        division, division.scalarSequence(target.release()), HelperClass.D.to(division.type()));
  }

  private Expr byConstant(long divisor, boolean withoutSign) {
    Division known =
        withoutSign
            ? new Division(division.rounding(), division.type(), new Interval(0, Long.MAX_VALUE))
            : division;
    Sequence sequence =
        withoutSign && known.isGeneralDivisor(Complement.INSTANCE, divisor)
            ? Complement.INSTANCE
            : sequenceFor(divisor);
    return result(known, sequence, Expr.constant(division.type(), divisor));
  }

  /**
   * The JIT's own signed remainder has more latency than a fast divider, which shows in a chain.
   */
  private Sequence sequenceFor(long divisor) {
    return remainder
            && division.fitsInt()
            && division.isGeneralDivisor(Wide.DIRECT_REMAINDER, divisor)
        ? Wide.DIRECT_REMAINDER
        : division.sequenceForConstant(divisor, target.release());
  }

  /** Returns a table of the divisors that are general and do not collide with an earlier one. */
  public Table table(List<Long> wanted) {
    Sequence sequence = division.scalarSequence(target.release());
    List<Long> general = new ArrayList<>();
    for (long divisor : wanted) {
      if (division.isGeneralDivisor(sequence, divisor)) {
        general.add(divisor);
      }
    }
    Expr d = HelperClass.D.to(division.type());
    Expr result = byTable();
    Set<Expr> parts = new LinkedHashSet<>(List.of(HelperClass.D));
    parts.addAll(Graphs.partsOver(List.of(HelperClass.D), List.of(result)));
    if (!d.equals(HelperClass.D)) {
      parts.remove(d);
    }
    List<Expr> columns = List.copyOf(parts);
    int slotBits =
        32 - Integer.numberOfLeadingZeros(Math.max(general.size(), 1) * SLOTS_FOR_DIVISOR - 1);
    int rowBits = 32 - Integer.numberOfLeadingZeros(columns.size() - 1);
    Expr row =
        HelperClass.D.times(Expr.ofLong(multiplier(general, slotBits)))
            .ushr(64 - slotBits)
            .to(NumberType.INT)
            .shl(rowBits);

    long[] entries = new long[1 << slotBits + rowBits];
    List<Long> held = new ArrayList<>();
    for (long divisor : general) {
      Map<Expr, Expr> input = Map.of(HelperClass.D, Expr.ofLong(divisor));
      int start = (int) row.substitute(input).bits();
      if (entries[start] == 0) {
        held.add(divisor);
        for (int column = 0; column < columns.size(); column++) {
          entries[start + column] = columns.get(column).substitute(input).bits();
        }
      }
    }

    Map<Expr, Expr> stored = new HashMap<>();
    Map<Expr, Expr> lookups = new LinkedHashMap<>();
    for (int column = 1; column < columns.size(); column++) {
      Expr cell = Expr.input("column" + column, columns.get(column).type());
      stored.put(columns.get(column), cell);
      lookups.put(cell, row.plus(column));
    }
    HelperClass helper = new HelperClass(className);
    Expr key = Expr.input("key", NumberType.LONG);
    helper.add("held", key, Map.of(key, row));
    helper.add("divide", result.substitute(stored), lookups);
    return new Table(helper.toBytes(), entries, held);
  }

  /** Returns the multiplier, of those tried, under which the fewest divisors share a slot. */
  private static long multiplier(List<Long> divisors, int slotBits) {
    long best = 0;
    int mostSlots = -1;
    for (long attempt = 0; attempt < HASHES_TRIED && mostSlots < divisors.size(); attempt++) {
      long candidate = (2 * attempt + 1) * 0x9E3779B97F4A7C15L;
      BitSet slots = new BitSet();
      for (long divisor : divisors) {
        slots.set((int) (divisor * candidate >>> 64 - slotBits));
      }
      if (slots.cardinality() > mostSlots) {
        mostSlots = slots.cardinality();
        best = candidate;
      }
    }
    return best;
  }

  private Expr result(Division known, Sequence sequence, Expr divisor) {
    Formula formula = known.formula(sequence, HelperClass.X.to(division.type()), divisor);
    return remainder ? formula.remainder() : formula.quotient();
  }
}
