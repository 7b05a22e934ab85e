package io.magicdiv.agent.live;

import io.magicdiv.agent.runtime.Divider;
import io.magicdiv.agent.runtime.Row;
import io.magicdiv.agent.runtime.Rows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The divisors that a site has shown, and the table in which its form looks them up. */
final class DivisorTable {
  /** A site with more starts afresh. The largest table takes 64 KB. */
  static final int CAPACITY = 512;

  /**
   * With this many places for each divisor, a hash without collisions is soon found for a hundred
   * or so.
   */
  private static final int PLACES_FOR_DIVISOR = 16;

  private static final int HASHES_TRIED = 200;

  private static final int MANY_MISSES = 128;

  final Rows form;
  private final Divider general;
  private final Map<Long, Row> rows = new LinkedHashMap<>();
  private long multiplier = 0x9E3779B97F4A7C15L;
  private long misses;

  /** Rises with each look that finds a miss, and falls with each that does not. */
  private int pressure;

  /**
   * Creates a table that holds only the latest divisor, unless it is given the sequence for powers
   * of two.
   */
  DivisorTable(Divider general, @Nullable Divider shift) {
    this.general = general;
    this.form = shift == null ? new Rows.Latest(general) : new Rows.Hashed(general, shift);
  }

  boolean holdsOne() {
    return form instanceof Rows.Latest;
  }

  /** Returns whether its one row has been missed at most of the recent looks. */
  boolean isOutgrown() {
    return holdsOne() && pressure > MANY_MISSES;
  }

  List<Long> divisors() {
    return List.copyOf(rows.keySet());
  }

  /** Returns how often {@link #tend} has found a miss. */
  long misses() {
    return misses;
  }

  /** Adds the divisor that the form has noted, and returns whether there was one. */
  boolean tend() {
    long noted = form.takeNote();
    pressure = Math.max(pressure + (noted == 0 ? -1 : 8), 0);
    if (noted != 0) {
      misses++;
      add(noted);
    }
    return noted != 0;
  }

  void add(long divisor) {
    if (rows.containsKey(divisor) || general.refusal(divisor) != 0) {
      return;
    } else if (holdsOne() || rows.size() == CAPACITY) {
      rows.clear();
    }
    Row row = new Row(general, divisor);
    rows.put(divisor, row);
    if (form instanceof Rows.Latest latest) {
      latest.setRow(row);
    } else if (form instanceof Rows.Hashed hashed) {
      publish(hashed, row);
    }
  }

  private void publish(Rows.Hashed hashed, Row row) {
    Row[] places = new Row[Integer.highestOneBit(2 * rows.size() * PLACES_FOR_DIVISOR - 1)];
    chooseMultiplier(places.length);
    Arrays.fill(places, row);
    for (Map.Entry<Long, Row> each : rows.entrySet()) {
      places[Rows.Hashed.place(each.getKey(), multiplier, places.length)] = each.getValue();
    }
    hashed.setTable(multiplier, places);
  }

  /** Takes the multiplier, of those tried, under which the fewest divisors share a place. */
  private void chooseMultiplier(int places) {
    long candidate = multiplier;
    int most = 0;
    for (int left = HASHES_TRIED * 32 / Math.max(rows.size(), 32);
        left > 0 && most < rows.size();
        left--) {
      BitSet taken = new BitSet(places);
      for (long divisor : rows.keySet()) {
        taken.set(Rows.Hashed.place(divisor, candidate, places));
      }
      if (taken.cardinality() > most) {
        most = taken.cardinality();
        multiplier = candidate;
      }
      candidate = candidate * 0x5851F42D4C957F2DL + 0x14057B7EF767814EL;
    }
  }
}
