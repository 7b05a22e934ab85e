package io.magicdiv.agent.runtime;

import io.magicdiv.agent.jdk.ForceInline;
import io.magicdiv.agent.jdk.Hidden;
import io.magicdiv.agent.jdk.Stable;

/**
 * Finds the divisor's row in data that the agent replaces by a store. A divisor that has none is
 * noted, with no call, and divided by as written.
 */
public abstract class Rows extends Form {
  private static final int[] HITS = Intrinsics.mostlyTrue();

  @Stable final Divider general;
  long noted;

  Rows(Divider general) {
    this.general = general;
  }

  /** Returns a divisor that has been missed since the last call, or 0. */
  public final long takeNote() {
    long divisor = noted;
    if (divisor != 0) {
      noted = 0;
    }
    return divisor;
  }

  @Hidden
  @ForceInline
  final long miss(long x, long d, int code) {
    if (noted == 0) {
      noted = d;
    }
    return Operations.asWritten(x, d, code);
  }

  /** Has one row, for a divisor that changes now and then. */
  public static final class Latest extends Rows {
    private Row row;

    public Latest(Divider general) {
      super(general);
      row = new Row(general, 3);
    }

    /** The row must be of this form's sequence. */
    public void setRow(Row next) {
      row = next;
    }

    @Hidden
    @ForceInline
    @Override
    long divide(long x, long d, int code) {
      Row now = row;
      return Intrinsics.expect(now.serves(d, code), HITS)
          ? general.divide(x, d, now.first, now.second, now.third)
          : miss(x, d, code);
    }
  }

  /** Looks the row up by a hash, and shifts for a power of two. */
  public static final class Hashed extends Rows {
    @Stable private final Divider shift;
    private Table table;

    public Hashed(Divider general, Divider shift) {
      super(general);
      this.shift = shift;
      table = new Table(0, new Row[] {new Row(general, 3)});
    }

    /** Returns where a divisor's row is looked for, among a power of two of places. */
    @Hidden
    @ForceInline
    public static int place(long d, long multiplier, int places) {
      return (int) (d * multiplier >>> 48) & places - 1;
    }

    /**
     * The rows must be of this form's general sequence, and the caller keeps no hold on the array.
     */
    public void setTable(long multiplier, Row[] places) {
      table = new Table(multiplier, places);
    }

    @Hidden
    @ForceInline
    @Override
    long divide(long x, long d, int code) {
      Table now = table;
      Row[] places = now.places;
      Row row = places[place(d, now.multiplier, places.length)];
      if (Intrinsics.expect(row.serves(d, code), HITS)) {
        return general.divide(x, d, row.first, row.second, row.third);
      }
      return shift.refusal(d) == 0
          ? shift.divide(x, d, shift.first(d), shift.second(d), shift.third(d))
          : miss(x, d, code);
    }
  }

  /** A row may stand in any place, since its divisor is compared. So no place is empty. */
  private static final class Table {
    final long multiplier;
    final Row[] places;

    Table(long multiplier, Row[] places) {
      this.multiplier = multiplier;
      this.places = places;
    }
  }
}
