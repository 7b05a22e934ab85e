package io.magicdiv.bench.work;

import java.util.List;

/**
 * Something to time.
 *
 * @param title how tables show it
 * @param length how many elements one run handles, or 1 for a library's job
 * @param jvmOptions options that both sides of the comparison get
 */
public record Work(
    String name, String title, int length, int threads, List<String> jvmOptions, Job job) {
  static final int LENGTH = 4_096;

  /** One run. The result keeps the JIT from discarding the work. */
  public interface Job {
    long run(Data data) throws Exception;
  }

  /** A run whose results are what it stores. */
  interface Stores extends Job {
    void store(Data data);

    @Override
    default long run(Data data) {
      store(data);
      return 0;
    }
  }

  static Work of(String name, String title, Job job) {
    return new Work(name, title, LENGTH, 1, List.of(), job);
  }

  static Work stores(String name, String title, Stores job) {
    return of(name, title, job);
  }

  public Work withLength(int elements) {
    return new Work(name, title, elements, threads, jvmOptions, job);
  }

  /** Keeps the cost of a growing heap's fresh pages out of the figure. */
  Work allocating() {
    return under("-XX:+AlwaysPreTouch");
  }

  public Work under(String jvmOption) {
    return new Work(name, title, length, threads, List.of(jvmOption), job);
  }

  Work onThreads(int count) {
    return new Work(name, title, length, count, jvmOptions, job);
  }
}
