// Fails, again and again, to load a class that divides. The test deletes Missing.
public class FailedLoadLeak {
  static class Missing { }

  static class Optional extends Missing {
    static void scale(int[] a, int d) { for (int i = 0; i < a.length; i++) a[i] /= d; }
  }

  public static void main(String[] args) throws Exception {
    for (int i = 0; i <= 40_000; i++) {
      try { Class.forName("FailedLoadLeak$Optional"); } catch (NoClassDefFoundError expected) { }
      if (i % 10_000 == 0) {
        System.gc();
        Runtime r = Runtime.getRuntime();
        System.out.println(i + " probes: " + (r.totalMemory() - r.freeMemory()) / 1024 + " KB live");
      }
    }
  }
}
