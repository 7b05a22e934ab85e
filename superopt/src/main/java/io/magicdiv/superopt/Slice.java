package io.magicdiv.superopt;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One core's share of the work: the items whose number leaves {@code index} modulo {@code count}.
 */
record Slice(int index, int count) {
  static final Slice WHOLE = new Slice(0, 1);

  /** Runs each core's share at once, and returns whether any item passed; then the rest stop. */
  static <T> boolean anyMatch(Function<Slice, Stream<T>> work, Predicate<T> test) {
    int cores = Runtime.getRuntime().availableProcessors();
    AtomicBoolean stop = new AtomicBoolean();
    Executor ownThread =
        task -> {
          Thread thread = new Thread(task, "search");
          thread.setDaemon(true);
          thread.start();
        };
    List<CompletableFuture<Void>> shares = new ArrayList<>();
    for (int index = 0; index < cores; index++) {
      Slice slice = new Slice(index, cores);
      shares.add(
          CompletableFuture.runAsync(() -> runShare(work.apply(slice), test, stop), ownThread));
    }
    try {
      shares.forEach(CompletableFuture::join);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
    return stop.get();
  }

  private static <T> void runShare(Stream<T> items, Predicate<T> test, AtomicBoolean stop) {
    boolean ends = true;
    try {
      ends = items.anyMatch(item -> stop.get() || test.test(item));
    } finally {
      stop.compareAndSet(false, ends);
    }
  }

  IntStream of(int from, int to) {
    return IntStream.iterate(from + index, item -> item < to, item -> item + count);
  }
}
