package io.magicdiv.bench.work;

import java.util.List;

/** Loops that a careless rewrite slows down. */
final class Traps {
  static final List<Work> ALL =
      List.of(
          Work.of("busy", "hash mix, `% d` and a lookup", s -> busy(s.ints, s.table, s.divisor)),
          Work.of("chain", "`h = (h * 131 + c) % m`", s -> chain(s.naturals, s.divisor)),
          Work.of("longChain", "the same on `long`", s -> longChain(s.naturals, s.longDivisor)),
          Work.of("oneTrip", "one trip", s -> inRuns(s.ints, s.inOffset - 2, s.divisor)),
          Work.of("twoTrips", "two trips", s -> inRuns(s.ints, s.inOffset - 1, s.divisor)),
          Work.of("earlyExit", "early exit", s -> searches(s.naturals, s.inOffset)),
          Work.of("rare", "rare division", s -> rare(s.ints, s.divisor)),
          Work.stores("folded", "divisor folded to 8", s -> Loops.quotient(s.ints, s.out, 8)),
          Work.stores("c1", "C1 only", s -> Loops.quotient(s.ints, s.out, s.divisor))
              .under("-XX:TieredStopAtLevel=1"),
          Work.stores("interpreter", "interpreter", s -> Loops.quotient(s.ints, s.out, s.divisor))
              .under("-Xint"));

  private Traps() {}

  static int busy(int[] keys, int[] table, int d) {
    int sum = 0;
    for (int key : keys) {
      int h = key * 0x2C1B3C6D;
      h = (h ^ h >>> 15) * 0x297A2D39;
      h = (h ^ h >>> 13) * 0x1B873593;
      h = (h ^ h >>> 16) + (h << 3);
      h ^= h >>> 11;
      sum += table[(h & Integer.MAX_VALUE) % d];
    }
    return sum;
  }

  static int chain(int[] text, int m) {
    int h = 0;
    for (int c : text) {
      h = (h * 131 + c) % m;
    }
    return h;
  }

  static long longChain(int[] text, long m) {
    long h = 0;
    for (int c : text) {
      h = (h * 131 + c) % m;
    }
    return h;
  }

  static int inRuns(int[] in, int runLength, int d) {
    int sum = 0;
    for (int from = 0; from + runLength <= in.length; from += runLength) {
      sum += run(in, from, from + runLength, d + (from & 2));
    }
    return sum;
  }

  private static int run(int[] in, int from, int to, int d) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      sum += in[i] / d;
    }
    return sum;
  }

  static int searches(int[] in, int d) {
    int sum = 0;
    for (int from = 0; from < in.length; from += 3) {
      sum += firstMultiple(in, from, d);
    }
    return sum;
  }

  private static int firstMultiple(int[] in, int from, int d) {
    for (int i = from; i < in.length; i++) {
      if (in[i] % d == 0) {
        return i;
      }
    }
    return -1;
  }

  static int rare(int[] in, int d) {
    int sum = 0;
    for (int value : in) {
      sum += (value & 1023) == 0 ? value / d : value;
    }
    return sum;
  }
}
