package io.magicdiv.bench.work;

import java.util.List;
import java.util.Random;

/** Jobs in the style of libraries that are not among the dependencies. */
final class Structures {
  static final List<Work> ALL =
      List.of(
          Work.of("PackedGet", "a packed array's `get`", s -> Packed.CELLS.total()),
          Work.of(
              "PackedUnpack", "unpacking it in a 16 x 16 nest", s -> Packed.CELLS.unpack(s.table)),
          Work.of("ProbeSequence", "double hashing, 7 probes", s -> Probes.addAll()),
          Work.of(
              "ModularTransform",
              "butterflies under three primes",
              s -> new Butterflies().underEachPrime()));

  private Structures() {}

  private static final class Packed {
    static final Packed CELLS = new Packed(5);

    final int bits;
    final int perWord;
    final long[] words;

    Packed(int bits) {
      this.bits = bits;
      perWord = 64 / bits;
      words = new Random(23).longs(4_096 / perWord + 1).toArray();
    }

    int get(int index) {
      int word = index / perWord;
      return (int) (words[word] >>> (index - word * perWord) * bits) & (1 << bits) - 1;
    }

    long total() {
      int sum = 0;
      for (int index = 0; index < 4_096; index++) {
        sum += get(index);
      }
      return sum;
    }

    long unpack(int[] out) {
      int index = 0;
      for (int x = 0; x < 16; x++) {
        for (int z = 0; z < 16; z++) {
          int word = index / perWord;
          out[index] = (int) (words[word] >>> (index - word * perWord) * bits) & (1 << bits) - 1;
          index++;
        }
      }
      return 1L + out[77];
    }
  }

  private static final class Probes {
    static final long[] HASHES = new Random(31).longs(20_000).toArray();
    static final long[] WORDS = new long[8_192];
    static int size = 479_253;
    static int probes = 7;

    static long addAll() {
      for (int i = 0; i < HASHES.length; i += 2) {
        add(HASHES[i], HASHES[i + 1], size, probes);
      }
      return WORDS[99];
    }

    static void add(long start, long step, int bitCount, int count) {
      long hash = start;
      for (int probe = 0; probe < count; probe++) {
        int bit = (int) Long.remainderUnsigned(hash, bitCount);
        WORDS[bit >> 6] |= 1L << bit;
        hash += step;
      }
    }
  }

  private static final class Butterflies {
    static final int[] PRIMES = {2_113_929_217, 2_013_265_921, 1_811_939_329};
    static final int[] INPUT = new Random(41).ints(4_096, 0, 1 << 30).toArray();
    static final int[] DATA = new int[INPUT.length];

    int modulus;

    long underEachPrime() {
      long checksum = 0;
      for (int prime : PRIMES) {
        modulus = prime;
        System.arraycopy(INPUT, 0, DATA, 0, DATA.length);
        transform(DATA);
        checksum = checksum * 31 + DATA[131];
      }
      return checksum;
    }

    int times(int a, int b) {
      return (int) ((long) a * b % modulus);
    }

    int minus(int a, int b) {
      return a - b + (a - b >> 31 & modulus);
    }

    void transform(int[] values) {
      for (int half = values.length / 2; half >= 1; half >>= 1) {
        for (int base = 0; base < values.length; base += 2 * half) {
          for (int j = base; j < base + half; j++) {
            int a = values[j];
            int b = values[j + half];
            values[j] = minus(a, modulus - b);
            values[j + half] = times(minus(a, b), INPUT[half + j - base]);
          }
        }
      }
    }
  }
}
