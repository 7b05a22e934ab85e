package io.magicdiv.bench.work;

import boofcv.alg.filter.blur.BlurImageOps;
import boofcv.concurrency.BoofConcurrency;
import boofcv.struct.image.GrayU8;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import com.google.common.math.LongMath;
import gnu.trove.map.hash.TIntIntHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import net.imglib2.util.IntervalIndexer;
import org.apache.commons.math3.primes.Primes;
import org.apache.commons.math3.random.HaltonSequenceGenerator;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.gen.LongColModuloLongScalar;

/** Everyday jobs on unmodified libraries. Each nested class sets its data up on first use. */
final class Libraries {
  static final List<Work> ALL =
      List.of(
          Work.of("HiveModulo", "Hive, `id % 1009` on a column", s -> Hive.modulo()),
          Work.of("BoofMeanBlur", "BoofCV, mean blur", s -> Boof.blur()),
          Work.of("GuavaFloorMod", "Guava, `LongMath.mod`", s -> Guava.shard()),
          Work.of("ImgLibIndexer", "ImgLib2, `indexToPosition`", s -> ImgLib.locate()),
          Work.of("Digits", "digits of a `long`, radix in a field", s -> Digits.DECIMAL.sumAll()),
          Work.of("GuavaBloom", "Guava, Bloom filter", s -> Guava.probe()).allocating(),
          Work.of("Math3Halton", "Commons Math, Halton sequence", s -> Math3.halton()),
          Work.of("Math3Primes", "Commons Math, prime factors", s -> Math3.factorise()),
          Work.of("TroveIntMap", "Trove, map lookups", s -> Trove.lookUp()));

  private Libraries() {}

  private static final class Hive {
    static final VectorizedRowBatch BATCH = new VectorizedRowBatch(2);
    static final LongColumnVector RESULTS = new LongColumnVector();
    static final LongColModuloLongScalar EXPRESSION = new LongColModuloLongScalar(0, 1009, 1);

    static {
      LongColumnVector ids = new LongColumnVector();
      ids.vector = new Random(11).longs(BATCH.size).toArray();
      BATCH.cols = new LongColumnVector[] {ids, RESULTS};
    }

    static long modulo() throws Exception {
      long checksum = 0;
      for (int batch = 0; batch < 64; batch++) {
        EXPRESSION.evaluate(BATCH);
        checksum = checksum * 31 + RESULTS.vector[batch];
      }
      return checksum;
    }
  }

  private static final class Boof {
    static final GrayU8 SHARP = new GrayU8(640, 480);
    static final GrayU8 SOFT = SHARP.createSameShape();
    static final GrayU8 HALFWAY = SHARP.createSameShape();
    static int radius = 3;

    static {
      BoofConcurrency.USE_CONCURRENT = false;
      new Random(12).nextBytes(SHARP.data);
    }

    static long blur() {
      BlurImageOps.mean(SHARP, SOFT, radius, HALFWAY, null);
      CRC32 checksum = new CRC32();
      checksum.update(SOFT.data);
      return checksum.getValue();
    }
  }

  private static final class Guava {
    static final long[] HASHES = new Random(9).longs(4_000).toArray();
    static final List<Long> KEYS = new Random(1).longs(40_000).boxed().toList();
    static final BloomFilter<Long> FILTER = BloomFilter.create(Funnels.longFunnel(), 20_000, 0.01);
    static int shards = 48;

    static {
      IntStream.range(0, 20_000).forEach(i -> FILTER.put(KEYS.get(2 * i)));
    }

    static long shard() {
      int[] load = new int[shards];
      for (int salt = 0; salt < 30; salt++) {
        for (long hash : HASHES) {
          load[LongMath.mod(hash + salt, load.length)]++;
        }
      }
      return Arrays.hashCode(load);
    }

    static long probe() {

      long hits = 0;
      for (Long key : KEYS) {
        hits += FILTER.mightContain(key) ? 1 : 0;
      }
      return hits;
    }
  }

  private static final class ImgLib {
    static final long[] SIZE = {301, 227, 45};
    static final long[] INDEXES = new Random(6).longs(10_000, 0, 301 * 227 * 45).toArray();

    static long locate() {
      long[] at = new long[SIZE.length];
      long checksum = 0;
      for (int pass = 0; pass < 6; pass++) {
        for (long index : INDEXES) {
          IntervalIndexer.indexToPosition(index, SIZE, at);
          checksum += at[0] + 3 * at[1] + 7 * at[2];
        }
      }
      return checksum;
    }
  }

  private static final class Digits {
    static final Digits DECIMAL = new Digits(10);
    static final long[] NUMBERS = new Random(5).longs(2_000, 0, Long.MAX_VALUE).toArray();
    final int radix;

    Digits(int radix) {
      this.radix = radix;
    }

    long sumAll() {
      long total = 0;
      for (long number : NUMBERS) {
        total += sum(number);
      }
      return total;
    }

    long sum(long number) {
      long sum = 0;
      for (long rest = number; rest != 0; rest /= radix) {
        sum += rest % radix;
      }
      return sum;
    }
  }

  private static final class Math3 {
    static final HaltonSequenceGenerator HALTON = new HaltonSequenceGenerator(6);

    static long halton() {
      double sum = HALTON.skipTo(100_000)[0];
      for (int point = 0; point < 1_000; point++) {
        for (double coordinate : HALTON.nextVector()) {
          sum += coordinate * coordinate;
        }
      }
      return Double.doubleToLongBits(sum);
    }

    static long factorise() {
      long checksum = 0;
      for (int n = 1_000_000_000; n < 1_000_000_300; n++) {
        checksum = checksum * 31 + Primes.primeFactors(n).hashCode();
      }
      return checksum;
    }
  }

  private static final class Trove {
    static final int[] KEYS = new Random(4).ints(2_000).toArray();
    static final TIntIntHashMap MAP = new TIntIntHashMap();

    static {
      IntStream.range(0, KEYS.length).forEach(i -> MAP.put(KEYS[i], i));
    }

    static long lookUp() {
      long checksum = 0;
      for (int pass = 0; pass < 50; pass++) {
        for (int key : KEYS) {
          checksum += MAP.get(key) ^ pass;
        }
      }
      return checksum;
    }
  }
}
