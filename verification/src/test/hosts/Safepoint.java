// Collects while another thread is in a long loop that C2 does not count, and tells whether that loop was still running afterwards.
public class Safepoint {
  static volatile int modulus = 1_000_003;

  static void hash(int[] progress, int n, int m) {
    int h = 1;
    for (int i = 0; i != n; i += 2) progress[i >>> 28] = h = (h * 131 + i) % m;
  }

  public static void main(String[] args) throws Exception {
    int[] progress = new int[8];
    for (int call = 0; call < 20_000; call++) hash(progress, 1_000, modulus);
    Thread worker = new Thread(() -> hash(progress, 2_147_483_646, modulus));
    worker.setDaemon(true);
    worker.start();
    while (progress[1] == 0) Thread.sleep(1);
    System.gc();
    System.out.println(progress[7] == 0 ? "interrupted" : "waited for");
  }
}
