// Two threads load classes that divide, one through a system loader that is not parallel-capable.
import java.net.*;
public class SystemLoaderLock {
  public static class Loader extends URLClassLoader {
    public Loader(ClassLoader parent) throws Exception { super(new URL[] {new java.io.File(System.getProperty("app", "out")).toURI().toURL()}, parent); }
    void appendToClassPathForInstrumentation(String jar) throws Exception { addURL(new java.io.File(jar).toURI().toURL()); }
  }
  public static class A { public static long f(int[] v, int d) { long s = 0; for (int i = 0; i < v.length; i++) s += v[i] / d; return s; } }
  public static class B { public static long f(int[] v, int d) { long s = 0; for (int i = 0; i < v.length; i++) s += v[i] % d; return s; } }
  public static class Main {
    public static void main(String[] a) throws Exception {
      long delay = Long.parseLong(a[0]);
      ClassLoader system = ClassLoader.getSystemClassLoader();
      ClassLoader plugin = new URLClassLoader(((URLClassLoader) system).getURLs(), ClassLoader.getPlatformClassLoader());
      Thread one = new Thread(() -> load("SystemLoaderLock$A", plugin, 0), "plugin"), two = new Thread(() -> load("SystemLoaderLock$B", system, delay), "system");
      dump(new java.io.PrintStream(java.io.OutputStream.nullOutputStream()), Thread.currentThread()); // A hung loader could not link this later.
      java.io.PrintStream out = System.out; Runtime runtime = Runtime.getRuntime();
      one.start(); two.start(); one.join(3000); two.join(one.isAlive() ? 1 : 3000);
      if (!one.isAlive() && !two.isAlive()) { out.println("done"); return; }
      out.println("HUNG"); dump(out, one); dump(out, two);
      runtime.halt(1);
    }
    static void dump(java.io.PrintStream out, Thread t) {
      out.println(t.getName()); out.println(t.getState());
      for (StackTraceElement e : t.getStackTrace()) out.println(e);
    }
    static void load(String name, ClassLoader by, long delay) {
      try { Thread.sleep(delay); Class.forName(name, true, by); } catch (Exception e) { throw new IllegalStateException(e); }
    }
  }
}
