import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongUnaryOperator;

/**
 * Threads divide by divisors that keep changing, in one class that stays and in copies whose loaders
 * come and go. After each tenth of the time it prints: wrong results, calls, and then the kilobytes of
 * heap, metaspace and code cache.
 */
public class Soak {
  public static class Work implements LongUnaryOperator {
    final int[] in = new SplittableRandom(1).ints(3000).toArray(), out = new int[3001];

    static long helper(long x, long d) { return Math.floorMod(x, d); }

    /** Returns 0 if all results are right. */
    public long applyAsLong(long d) {
      int[] in = this.in, out = this.out;
      int narrow = (int) d;
      for (int i = 0; i < in.length; i++) out[i + 1] = in[i] / narrow;
      long wrong = 0;
      for (int i = 0; i < in.length; i++) {
        long rest = in[i] - out[i + 1] * d;
        wrong += Math.abs(rest) < d && (rest == 0 || (rest ^ in[i]) >= 0) && helper(in[i], d) == (rest < 0 ? rest + d : rest) ? 0 : 1;
      }
      return wrong;
    }
  }

  static volatile boolean running = true;
  static final AtomicLong WRONG = new AtomicLong(), CALLS = new AtomicLong();

  static LongUnaryOperator copy() throws Exception {
    // The copies get another name, so that their compilations can be told apart.
    byte[] bytes = new String(Soak.class.getResourceAsStream("Soak$Work.class").readAllBytes(), "ISO-8859-1").replace("Soak$Work", "Soak$Copy").getBytes("ISO-8859-1");
    var loader = new ClassLoader(null) {
      Class<?> define() { return defineClass(null, bytes, 0, bytes.length); }
    };
    return (LongUnaryOperator) loader.define().getConstructor().newInstance();
  }

  static void work(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    try {
      while (running) {
        LongUnaryOperator work = seed % 2 == 0 ? new Work() : copy();
        int kinds = 1 << random.nextInt(8), base = random.nextInt(1, 1 << 20);
        for (int call = 0; call < 3000 && running; call++, CALLS.incrementAndGet()) WRONG.addAndGet(work.applyAsLong(base + (call >> 4 & kinds - 1)));
      }
    } catch (Throwable e) {
      e.printStackTrace();
      WRONG.incrementAndGet();
    }
  }

  static long kilobytes(String pools) {
    return ManagementFactory.getMemoryPoolMXBeans().stream().filter(pool -> pool.getName().matches(pools)).map(MemoryPoolMXBean::getUsage).mapToLong(usage -> usage.getUsed() >> 10).sum();
  }

  public static void main(String[] args) throws Exception {
    for (int seed = 0; seed < 4; seed++) {
      int own = seed;
      new Thread(() -> work(own)).start();
    }
    for (int tenth = 0; tenth < 10; tenth++) {
      // A loader's numbers are taken back after one collection, and what they held is freed by the next.
      for (int part = 0; part < 10; part++) {
        Thread.sleep(Long.parseLong(args[0]) * 10);
        System.gc();
      }
      System.out.println("sample " + WRONG + " " + CALLS + " " + kilobytes(".*Old Gen") + " " + kilobytes("Metaspace") + " " + kilobytes("Code.*"));
    }
    running = false;
  }
}
