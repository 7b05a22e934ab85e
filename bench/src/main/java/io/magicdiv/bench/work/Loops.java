package io.magicdiv.bench.work;

import java.util.List;

/** Array loops as people write them. */
final class Loops {
  static final List<Work> INVARIANT =
      List.of(
          Work.stores("int", "`in[i] / d`", s -> quotient(s.ints, s.out, s.divisor)),
          Work.stores(
              "unsigned", "`divideUnsigned(in[i], d)`", s -> unsigned(s.ints, s.out, s.divisor)),
          Work.stores("remainder", "`in[i] % d`", s -> remainder(s.ints, s.out, s.divisor)),
          Work.stores("floorMod", "`floorMod(in[i], d)`", s -> floorMod(s.ints, s.out, s.divisor)),
          Work.of("sum", "`sum += in[i] % d`", s -> sum(s.ints, s.divisor)),
          Work.stores(
                  "unsigned8M", "8,388,608 unsigned ints", s -> unsigned(s.ints, s.out, s.divisor))
              .withLength(8_388_608),
          Work.stores("literal", "`in[i] / 1000`", s -> literal(s.ints, s.out)),
          Work.stores(
              "literalUnsigned", "`divideUnsigned(in[i], 7)`", s -> literalUnsigned(s.ints, s.out)),
          Work.stores(
              "histogram", "`counts[v / d]++`", s -> histogram(s.naturals, s.table, s.divisor)),
          Work.of("table", "`table[h % table.length]`", s -> lookUp(s.naturals, s.table)),
          Work.stores(
              "long", "`long` `in[i] / d`", s -> quotient(s.longs, s.longOut, s.longDivisor)),
          Work.stores(
              "longUnsigned",
              "`Long.divideUnsigned(in[i], d)`",
              s -> unsigned(s.longs, s.longOut, s.longDivisor)),
          Work.stores(
              "longHuge",
              "`long` divisor above 2^32",
              s -> quotient(s.longs, s.longOut, s.hugeDivisor)));

  private Loops() {}

  static void quotient(int[] in, int[] out, int d) {
    for (int i = 0; i < in.length; i++) {
      out[i] = in[i] / d;
    }
  }

  static void quotient(long[] in, long[] out, long d) {
    for (int i = 0; i < in.length; i++) {
      out[i] = in[i] / d;
    }
  }

  static void unsigned(int[] in, int[] out, int d) {
    for (int i = 0; i < in.length; i++) {
      out[i] = Integer.divideUnsigned(in[i], d);
    }
  }

  static void unsigned(long[] in, long[] out, long d) {
    for (int i = 0; i < in.length; i++) {
      out[i] = Long.divideUnsigned(in[i], d);
    }
  }

  static void remainder(int[] in, int[] out, int d) {
    for (int i = 0; i < in.length; i++) {
      out[i] = in[i] % d;
    }
  }

  static void floorMod(int[] in, int[] out, int d) {
    for (int i = 0; i < in.length; i++) {
      out[i] = Math.floorMod(in[i], d);
    }
  }

  static int sum(int[] in, int d) {
    int sum = 0;
    for (int value : in) {
      sum += value % d;
    }
    return sum;
  }

  static void literal(int[] in, int[] out) {
    for (int i = 0; i < in.length; i++) {
      out[i] = in[i] / 1000;
    }
  }

  static void literalUnsigned(int[] in, int[] out) {
    for (int i = 0; i < in.length; i++) {
      out[i] = Integer.divideUnsigned(in[i], 7);
    }
  }

  static void histogram(int[] values, int[] counts, int d) {
    for (int value : values) {
      counts[value / d]++;
    }
  }

  static int lookUp(int[] hashes, int[] table) {
    int sum = 0;
    for (int hash : hashes) {
      sum += table[hash % table.length];
    }
    return sum;
  }
}
