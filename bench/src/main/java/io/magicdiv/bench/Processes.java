package io.magicdiv.bench;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.magicdiv.bench.work.Catalogue;
import io.magicdiv.bench.work.GroupBy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Times whole programs, with start-up and learning, by the command line's {@code compare}. */
record Processes(Path cli, List<Jdk> jdks) {
  private record Job(String title, Class<?> main, String arguments) {}

  private static final List<Job> JOBS =
      List.of(
          new Job("`c.bucketOf(in[i])`, a short job", Catalogue.class, "helper 40000"),
          new Job("The same, a long job", Catalogue.class, "helper 700000"),
          new Job("Hive's column modulo", Catalogue.class, "HiveModulo 20000"),
          new Job("H2: `GROUP BY millis / 3600000`", GroupBy.class, "40"));

  String page() throws IOException, InterruptedException {
    Table table =
        new Table(List.of("Program", "JVM", "no agent", "agent", "speed-up", "99% interval"));
    for (Job job : JOBS) {
      for (Jdk jdk : jdks) {
        List<String> arguments =
            new ArrayList<>(
                List.of(
                    "-jar",
                    cli.toString(),
                    "compare",
                    "--json",
                    "--runs=5",
                    "--",
                    jdk.java(),
                    "-cp",
                    System.getProperty("java.class.path"),
                    job.main().getName()));
        Collections.addAll(arguments, job.arguments().split(" "));
        JsonObject found = JsonParser.parseString(jdk.run(arguments)).getAsJsonObject();
        table.row(
            List.of(
                job.title(),
                jdk.label(),
                seconds(found, "plain"),
                seconds(found, "agent"),
                "**" + ratio(found, "speedUp") + "**",
                ratio(found, "speedUpLow") + " to " + ratio(found, "speedUpHigh")));
      }
    }
    return "Wall time from start to exit, as `compare --runs 5` measures it.\n\n" + table;
  }

  private static String seconds(JsonObject found, String side) {
    return String.format(
        Locale.ROOT, "%.2f s", found.getAsJsonObject(side).get("wallSeconds").getAsDouble());
  }

  private static String ratio(JsonObject found, String name) {
    return Table.ratio(found.get(name).getAsDouble());
  }
}
