package io.magicdiv.superopt;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks a program on every input of the domain, in blocks and on all cores. */
final class Prover {
  private static final int BLOCK = 1024;
  private static final long CHUNK = 1 << 20;

  private final Specification specification;
  private final Domain domain;
  private final int[] sample;
  private final Runnable checkDeadline;

  Prover(Problem problem, Runnable checkDeadline) {
    this.specification = problem.specification();
    this.domain = problem.domain();
    this.sample = domain.sample(4096, specification.literals());
    this.checkDeadline = checkDeadline;
    // Finds most inputs that throw before any time is spent.
    IntStream.of(sample).forEach(x -> specification.accepts(x, 0));
  }

  /** Returns an input on which the program is wrong, among a few thousand likely ones. */
  OptionalInt quickCounterexample(Program program) {
    for (int x : sample) {
      if (!specification.accepts(x, program.apply(x))) {
        return OptionalInt.of(x);
      }
    }
    return OptionalInt.empty();
  }

  /** Returns an input on which the program is wrong; if there is none, it is proven. */
  OptionalInt counterexample(Program program) {
    List<Program> nodes = program.nodes();
    Queue<Integer> wrong = new ConcurrentLinkedQueue<>();
    Slice.anyMatch(this::chunks, start -> inChunk(nodes, start).stream().anyMatch(wrong::add));
    return wrong.stream().mapToInt(x -> x).min();
  }

  /** Calls the specification on every input, so that it throws if it ever does. */
  void exerciseSpecification() {
    Slice.anyMatch(
        this::chunks,
        start -> {
          for (long x = start, end = end(start); x < end; x++) {
            specification.accepts((int) x, 0);
          }
          return false;
        });
  }

  private Stream<Long> chunks(Slice slice) {
    return slice
        .of(0, (int) ((domain.size() - 1) / CHUNK + 1))
        .mapToObj(chunk -> domain.min() + chunk * CHUNK);
  }

  private long end(long start) {
    checkDeadline.run();
    return Math.min(start + CHUNK, domain.max() + 1L);
  }

  private OptionalInt inChunk(List<Program> nodes, long start) {
    int[][] values = new int[nodes.size()][BLOCK];
    int[][] operands =
        nodes.stream()
            .map(node -> node.operands().stream().mapToInt(nodes::indexOf).toArray())
            .toArray(int[][]::new);
    for (int index = 0; index < values.length; index++) {
      Arrays.fill(values[index], nodes.get(index).apply(0));
    }
    long end = end(start);
    for (long first = start; first < end; first += BLOCK) {
      for (int index = 0; index < values.length; index++) {
        Instruction op = nodes.get(index).op();
        if (op != null) {
          Columns.apply(op, values[operands[index][0]], values[operands[index][1]], values[index]);
        } else if (nodes.get(index).constant() == null) {
          count((int) first, values[index]);
        }
      }
      int wrong =
          firstWrong((int) first, values[values.length - 1], (int) Math.min(BLOCK, end - first));
      if (wrong >= 0) {
        return OptionalInt.of((int) first + wrong);
      }
    }
    return OptionalInt.empty();
  }

  private static void count(int first, int[] out) {
    for (int i = 0; i < out.length; i++) {
      out[i] = first + i;
    }
  }

  private int firstWrong(int first, int[] results, int count) {
    for (int i = 0; i < count; i++) {
      if (!specification.accepts(first + i, results[i])) {
        return i;
      }
    }
    return -1;
  }
}
