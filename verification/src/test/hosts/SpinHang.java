// Virtual threads divide while they hold a spin lock, so one that is unmounted there hangs the rest.
import java.util.concurrent.atomic.*;

public class SpinHang {
  static final AtomicBoolean busy = new AtomicBoolean();
  static final AtomicLong done = new AtomicLong();
  static volatile Thread holder;
  static long total;

  static int mix(int x, int d) {
    return x / d + (x + 1) / d + (x + 2) / d + (x + 3) / d + (x + 4) / d + (x + 5) / d + (x + 6) / d + (x + 7) / d;
  }

  static void task(int id) {
    int sum = 0;
    for (int i = 0; i < 50; i++) sum += mix(i, 3 + id % 5000);
    while (!busy.compareAndSet(false, true)) Thread.onSpinWait();
    holder = Thread.currentThread();
    for (int i = 0; i < 50; i++) total += mix(sum, 3 + id % 5000);
    busy.set(false);
    done.incrementAndGet();
  }

  public static void main(String[] args) throws Exception {
    long end = System.nanoTime() + 2_000_000_000L;
    for (int started = 0; System.nanoTime() < end; ) {
      for (int i = 0; i < 500; i++) { int id = started++; Thread.startVirtualThread(() -> task(id)); }
      long seen = -1, since = 0;
      while (done.get() < started) {
        if (done.get() != seen) { seen = done.get(); since = System.nanoTime(); }
        if (System.nanoTime() - since > 5_000_000_000L) {
          System.out.println("HANG after " + seen + " tasks; the holder is " + holder + ", " + holder.getState());
          for (StackTraceElement frame : holder.getStackTrace()) System.out.println("  at " + frame);
          System.exit(1);
        }
        Thread.sleep(1);
      }
    }
    System.out.println("finished");
  }
}
