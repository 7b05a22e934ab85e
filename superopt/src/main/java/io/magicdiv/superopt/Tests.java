package io.magicdiv.superopt;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The small set of inputs on which programs are compared and first tried. */
final class Tests {
  final int[] inputs;

  /** The right results, or null if the specification is a predicate. */
  final int @Nullable [] expected;

  private final Specification specification;

  Tests(Specification specification, Collection<Integer> inputs) {
    this.specification = specification;
    IntUnaryOperator function = specification.function();
    this.inputs = mostTellingFirst(inputs, function);
    this.expected = function == null ? null : IntStream.of(this.inputs).map(function).toArray();
  }

  /** Most programs should fail the first test or two, so those get busy bits and unlike results. */
  private static int[] mostTellingFirst(
      Collection<Integer> inputs, @Nullable IntUnaryOperator function) {
    Map<Integer, Integer> repeats = new HashMap<>();
    Map<Integer, Integer> rank = new LinkedHashMap<>();
    inputs.stream()
        .sorted(Comparator.comparingInt(x -> -Integer.bitCount(x ^ x << 1)))
        .forEach(
            x ->
                rank.put(
                    x,
                    repeats.merge(function == null ? 0 : function.applyAsInt(x), 1, Integer::sum)));
    return rank.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .mapToInt(Map.Entry::getKey)
        .toArray();
  }

  boolean passes(int test, int result) {
    return expected != null
        ? expected[test] == result
        : specification.accepts(inputs[test], result);
  }

  /** Returns false only if nothing can be combined with {@code known} by the operation to pass. */
  boolean canEnd(Instruction op, int[] known, boolean knownOnRight) {
    for (int test = 0; expected != null && test < expected.length; test++) {
      if (!op.canYield(expected[test], known[test], knownOnRight)) {
        return false;
      }
    }
    return true;
  }
}
