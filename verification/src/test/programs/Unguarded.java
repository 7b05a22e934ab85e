import java.util.Arrays;

/** Shapes in which a rewrite rests on analysis alone: handlers, initialisers and other threads. */
public class Unguarded {
  static long next = 1000;

  static class Plugin {
    static final long ID = next++;
  }

  static int countsAfterATry(int[] out, int[] a, int[] b, String start) {
    int done = 0;
    try {
      done = Integer.parseInt(start);
    } catch (NumberFormatException e) {
      done += 0;
    }
    for (int i = 0; i < out.length; i++) {
      out[i] = a[i] / b[i];
      done++;
    }
    return done;
  }

  static int usedBehindATry(int[] out, int[] a, int[] b, String text) {
    int previous = -1;
    int current = -1;
    for (int i = 0; i < out.length; i++) {
      out[i] = a[i] / b[i];
      previous = current;
      current = i;
    }
    try {
      previous = Integer.parseInt(text);
    } catch (NumberFormatException e) {
      out[0] = 0;
    }
    return previous;
  }

  static long acrossAnInitialiser() {
    long quotient = Long.divideUnsigned(next, 7);
    long id = Plugin.ID;
    return Long.remainderUnsigned(next, 7) * 1_000_000 + quotient + id;
  }

  /** Its initialiser waits for a thread that runs a loop which never reads the static field. */
  static class Table implements Runnable {
    static int scale = 7;
    final int[] cells = new int[1000];

    @Override
    public void run() {
      int[] a = cells;
      for (int i = 0; i < a.length; i++) {
        if (a[i] > 0) {
          a[i] /= scale;
        }
      }
    }

    static final boolean FINISHED;

    static {
      Thread thread = new Thread(new Table());
      thread.start();
      try {
        thread.join(10_000);
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
      FINISHED = !thread.isAlive();
    }
  }

  public static void main(String[] args) {
    int[] a = new int[4097];
    int[] b = new int[4097];
    Arrays.fill(a, 100);
    Arrays.fill(b, 7);
    System.out.println(countsAfterATry(new int[4097], a, b, "0"));
    System.out.println(usedBehindATry(new int[4097], a, b, "none"));
    System.out.println(acrossAnInitialiser());
    System.out.println(Table.FINISHED);
  }
}
