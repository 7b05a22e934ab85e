// Runs the divisions of many copies of a class, each in a loader of its own.
import java.lang.management.*;
import java.util.*;
import java.util.function.*;

public class ManyHotSites {
  public static class Work implements IntBinaryOperator {
    public int applyAsInt(int x, int d) { return x / d + x % (d + 1) + (x + 1) / (d + 2) + (x + 2) % (d + 3); }
  }

  static String memory() {
    System.gc();
    StringBuilder s = new StringBuilder("heap " + (ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10) + " KB");
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans())
      if (pool.getName().equals("Metaspace")) s.append(", metaspace ").append(pool.getUsage().getCommitted() >> 10).append(" KB");
    return s.append(", classes ").append(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount()).toString();
  }

  public static void main(String[] args) throws Exception {
    byte[] bytes = ManyHotSites.class.getResourceAsStream("ManyHotSites$Work.class").readAllBytes();
    List<Object> kept = new ArrayList<>();
    System.out.println(memory());
    long sum = 0, start = System.nanoTime();
    for (int k = 0; k < Integer.parseInt(args[0]); k++) {
      Class<?> type = new ClassLoader() { Class<?> c = defineClass(null, bytes, 0, bytes.length); }.c;
      IntBinaryOperator work = (IntBinaryOperator) type.getConstructor().newInstance();
      if (args[1].equals("keep")) kept.add(work);
      for (int x = 0; x < 6000; x++) sum += work.applyAsInt(x * 977, 7 + k);
    }
    System.out.println(sum + " in " + (System.nanoTime() - start) / 1_000_000 + " ms: " + memory());
    Thread.sleep(500);
    System.out.println("later: " + memory());
    System.out.println(kept.size());
  }
}
