package io.magicdiv.bench.work;

import com.facebook.presto.operator.HashGenerator;
import com.facebook.presto.operator.PrecomputedHashGenerator;
import com.facebook.presto.spi.Page;
import com.facebook.presto.spi.block.LongArrayBlock;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.elasticsearch.common.Rounding;
import org.elasticsearch.common.unit.TimeValue;

/** Jobs on parts of query engines, whose division is in one method and whose loop is in another. */
final class Engines {
  static final List<Work> ALL =
      List.of(
          Work.of("PrestoPartition", "Presto, hash partitioning", s -> Presto.route()),
          Work.of("ElasticRounding", "Elasticsearch, date rounding", s -> Elastic.round(1)),
          Work.of(
              "ElasticFourIntervals", "the same, four intervals in turn", s -> Elastic.round(4)));

  private Engines() {}

  private static final class Presto {
    static final int ROWS = 8_192;
    static final Page PAGE =
        new Page(new LongArrayBlock(ROWS, Optional.empty(), new Random(3).longs(ROWS).toArray()));
    static final int[] TARGETS = new int[ROWS];
    static HashGenerator generator = new PrecomputedHashGenerator(0);
    static int partitions = 100;

    static long route() {
      route(generator, PAGE, partitions);
      return TARGETS[97];
    }

    static void route(HashGenerator by, Page page, int count) {
      for (int row = 0; row < page.getPositionCount(); row++) {
        TARGETS[row] = by.getPartition(count, row, page);
      }
    }
  }

  private static final class Elastic {
    static final long FROM = 1_600_000_000_000L;
    static final long TO = FROM + 3 * 86_400_000L;
    static final long[] TIMES = new Random(7).longs(8_192, FROM, TO).sorted().toArray();
    static final List<Rounding.Prepared> QUERIES =
        IntStream.of(240, 24, 12, 2)
            .mapToObj(
                hours ->
                    Rounding.builder(TimeValue.timeValueHours(hours)).build().prepare(FROM, TO))
            .toList();

    static long round(int intervals) {
      long checksum = 0;
      for (int query = 0; query < 4; query++) {
        checksum = checksum * 31 + collect(QUERIES.get(query & intervals - 1));
      }
      return checksum;
    }

    static long collect(Rounding.Prepared rounding) {
      long sum = 0;
      for (long time : TIMES) {
        sum += rounding.round(time);
      }
      return sum;
    }
  }
}
