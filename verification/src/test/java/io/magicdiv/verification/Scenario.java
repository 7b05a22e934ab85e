package io.magicdiv.verification;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A directory with a class {@code app.Work} that has a division to rewrite, and a main class. */
record Scenario(Path directory) {
  /** What {@code Work.run()} returns. */
  static final String RESULT = "70929";

  private static final String WORK =
      """
      package app;
      public class Work {
        public int divisor = 7;
        public int sum(int[] values) {
          int sum = 0;
          for (int value : values) sum += value / divisor;
          return sum;
        }
        public static int run() { return new Work().sum(java.util.stream.IntStream.range(0, 1000).toArray()); }
      }
      """;

  /** Compiles {@code app.Main}, given the body of its main method. */
  Path compile(String body, Object... options) throws IOException {
    String main =
        "package app; public class Main { public static void main(String[] args) throws Throwable { %s } }";
    Path classes = file("classes");
    Jvm.inProcess(
        "javac",
        "--release",
        17,
        "-proc:none",
        "-d",
        classes,
        List.of(options),
        Files.writeString(file("Work.java"), WORK),
        Files.writeString(file("Main.java"), main.formatted(body)));
    return classes;
  }

  Path compilePrinter() throws IOException {
    return compile("System.out.println(Work.run());");
  }

  /**
   * Returns a main body that runs {@code Work} in a loader which sees only the JDK and the classes.
   */
  static String isolated() {
    return """
        java.net.URL[] urls = {Main.class.getProtectionDomain().getCodeSource().getLocation()};
        System.out.println(new java.net.URLClassLoader(urls, null).loadClass("app.Work").getMethod("run").invoke(null));
        """;
  }

  /**
   * Returns a main body that runs {@code Work} in a loader which refuses all that Work does not
   * name.
   */
  static String allowList() {
    return """
    byte[] bytes = Main.class.getResourceAsStream("Work.class").readAllBytes();
    var loader = new ClassLoader(null) {
      protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.equals("app.Work")) return defineClass(name, bytes, 0, bytes.length);
        if (!name.matches("java.lang.Object|java.util.stream.IntStream")) throw new ClassNotFoundException(name);
        return Class.forName(name);
      }
    };
    System.out.println(loader.loadClass("app.Work").getMethod("run").invoke(null));
    """;
  }

  /**
   * Returns statements that repeat some work until the verbose agent has said a line, or for half a
   * minute.
   */
  static String untilSaid(String pattern, String work) {
    return """
        {
          var real = System.err; var said = new java.util.concurrent.atomic.AtomicBoolean();
          System.setErr(new java.io.PrintStream(real, true) {
            public void println(String line) { super.println(line); if (line.matches(".*(%s).*")) said.set(true); }
          });
          for (long end = System.nanoTime() + 30_000_000_000L; !said.get() && System.nanoTime() < end; ) { %s }
        }
        """
        .formatted(pattern, work);
  }

  Path file(String name) {
    return directory.resolve(name);
  }

  /** Returns the agent, set to dump what it changes. */
  String agent() {
    return Jvm.agent("dump=" + file("dump"));
  }

  void assertRewritten() {
    assertThat(file("dump/app/Work.class")).isRegularFile();
  }
}
