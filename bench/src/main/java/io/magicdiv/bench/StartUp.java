package io.magicdiv.bench;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** Compares a program's start-up under magicdiv with that under an agent that does nothing. */
public final class StartUp {
  private static final int CLASSES = 2_000;
  private static final int ROUNDS = 15;

  private StartUp() {}

  /** The agent that does nothing: its transformer returns null. */
  public static void premain(String options, Instrumentation instrumentation) {
    instrumentation.addTransformer(new ClassFileTransformer() {});
  }

  /** The program: loads and links the first classes of the given jars. */
  public static void main(String[] jars) throws IOException {
    int loaded = 0;
    for (String name : jars) {
      try (JarFile jar = new JarFile(name)) {
        for (JarEntry entry : Collections.list(jar.entries())) {
          String file = entry.getName();
          if (loaded < CLASSES && file.endsWith(".class") && !file.contains("-")) {
            loaded += load(file.substring(0, file.length() - 6).replace('/', '.')) ? 1 : 0;
          }
        }
      }
    }
    System.out.println(loaded);
  }

  private static boolean load(String name) {
    try {
      return Class.forName(name, false, StartUp.class.getClassLoader()).getDeclaredConstructors()
          != null;
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }

  static String page(List<Jdk> jdks, Path agent, Path libraries, Path scratch)
      throws IOException, InterruptedException {
    Path idle = scratch.resolve("idle.jar");
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", StartUp.class.getName());
    new JarOutputStream(Files.newOutputStream(idle), manifest).close();
    Table table =
        new Table(
            List.of("Classes from", "JVM", "no agent", "idle agent", "magicdiv", "against idle"));
    for (List<String> names :
        List.of(
            List.of("hadoop-common"),
            List.of("guava", "imglib2"),
            List.of("commons-math3", "boofcv-ip"))) {
      for (Jdk jdk : jdks) {
        List<String> program =
            new ArrayList<>(
                List.of("-cp", System.getProperty("java.class.path"), StartUp.class.getName()));
        try (Stream<Path> files = Files.list(libraries)) {
          List<Path> jars = files.toList();
          names.forEach(
              name ->
                  jars.stream()
                      .filter(jar -> jar.getFileName().toString().startsWith(name))
                      .forEach(jar -> program.add(jar.toString())));
        }
        double[] millis =
            medians(
                jdk, List.of("-Dno.agent", "-javaagent:" + idle, "-javaagent:" + agent), program);
        List<String> cells = new ArrayList<>(List.of(String.join(", ", names), jdk.label()));
        Arrays.stream(millis).forEach(time -> cells.add(Math.round(time) + " ms"));
        cells.add(String.format(Locale.ROOT, "%+.0f%%", 100 * (millis[2] / millis[1] - 1)));
        table.row(cells);
      }
    }
    return "The median of %d alternating runs of a program that loads and links %d classes.\n\n%s"
        .formatted(ROUNDS, CLASSES, table);
  }

  private static double[] medians(Jdk jdk, List<String> options, List<String> program)
      throws IOException, InterruptedException {
    double[][] millis = new double[options.size()][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      for (int option = 0; option < options.size(); option++) {
        long start = System.nanoTime();
        jdk.run(Stream.concat(Stream.of(options.get(option)), program.stream()).toList());
        millis[option][round] = (double) (System.nanoTime() - start) / 1e6;
      }
    }
    return Stream.of(millis)
        .mapToDouble(times -> Arrays.stream(times).sorted().toArray()[ROUNDS / 2])
        .toArray();
  }
}
