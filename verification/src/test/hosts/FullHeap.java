// Divides while the heap is full.
public class FullHeap {
  static Object[] ballast;
  static int width = 48;

  static int bucketOf(int key) { return key / width; }

  static void fill() {
    for (int size = 1 << 16; size > 0; size >>= 1)
      try { while (true) { Object[] next = new Object[size]; next[0] = ballast; ballast = next; } }
      catch (OutOfMemoryError e) { }
  }

  public static void main(String[] args) throws Exception {
    long sum = 0;
    boolean miss = args[0].equals("miss");
    for (int round = 0; round < (miss ? 5 : 1); round++) {
      for (int i = 0; i < 2400; i++) sum += bucketOf(i);
      Thread.sleep(miss ? 300 : 1000);
    }
    if (miss) width = 50;
    Throwable thrown = null;
    int done = 0;
    fill();
    try { for (; done < 1000; done++) sum += bucketOf(done); } catch (Throwable t) { thrown = t; }
    ballast = null;
    System.out.println(thrown == null ? "no error" : "division " + done + " threw " + thrown);
  }
}
