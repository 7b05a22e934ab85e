// Overflows the stack in, or stops, a loop that is the first statement of a try block.
import java.util.concurrent.locks.ReentrantLock;

public class FinallySkipped {
  static final ReentrantLock lock = new ReentrantLock();
  static int open;

  static void counted(int[] in, int[] out, int i, int d) {
    open++;
    try {
      while (i < in.length) { out[i] = in[i] / d; i++; }
    } finally {
      open--;
    }
  }

  static void locked(int[] in, int[] out, int i, int d) {
    lock.lock();
    try {
      while (i < in.length) { out[i] = in[i] / d; i++; }
    } finally {
      lock.unlock();
    }
  }

  static final int[] IN = new int[8], OUT = new int[8];
  static volatile int divisor = 7;

  static void recurse() { counted(IN, OUT, 0, divisor); recurse(); }

  @SuppressWarnings({"deprecation", "removal"})
  public static void main(String[] args) throws Exception {
    if (args[0].equals("overflow")) {
      for (int k = 0; k < 20; k++) try { recurse(); } catch (StackOverflowError e) { }
      System.out.println("finally blocks skipped in 20 overflows: " + open);
      return;
    }
    int[] in = new int[100_000], out = new int[100_000];
    Thread worker = new Thread(() -> { while (true) locked(in, out, 0, divisor); });
    worker.start();
    Thread.sleep(3000);
    worker.stop();
    worker.join();
    System.out.println("lock still held after stop: " + lock.isLocked());
  }
}
