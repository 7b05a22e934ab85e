package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.kernel.Kernel;
import io.magicdiv.core.kernel.Kernels;
import io.magicdiv.core.kernel.Pass;
import io.magicdiv.core.kernel.Strips;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.MethodFacts;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.sequence.Sequence;
import io.magicdiv.core.ssa.Site;
import io.magicdiv.core.ssa.UnsupportedFlowException;
import io.magicdiv.core.target.Jit;
import io.magicdiv.core.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Pins what decides a kernel's speed and no result shows: its sequences, its passes and its tests.
 * The cases are in {@code kernels.txt}.
 */
class KernelShapesTest {
  private static final List<String> TARGETS = List.of("17 AVX2", "21 AVX2", "25 AVX512");
  private static final String METHOD =
      "static long m(int[] o, int[] a, int[] b, long[] lo, long[] la, byte[] ba, short[] sa, int n, int p, int d, int e, long ld, int s, int t, long ls) { %s return s + t + ls; }";

  @Test
  void kernelsKeepTheirShapes() throws Exception {
    Pins.check(
        "kernels.txt",
        source -> {
          List<String> lines = new ArrayList<>();
          for (String target : TARGETS) {
            Kernels kernels = kernels(source, target);
            lines.add(
                target
                    + ": "
                    + (kernels == null
                        ? "none"
                        : describe(kernels.vector(true)) + " | " + describe(kernels.scalar())));
          }
          return lines;
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"a[i] / d + b[i] / e", "a[i] / 1000 + b[i] / e"})
  void paddingLeavesTheOperandsOfASumUnlike(String sum) throws Exception {
    Kernel kernel =
        kernels("for (int i = 0; i < n; i++) o[i] = " + sum + ";", "25 AVX512").vector(true);
    List<Expr> nodes = Graphs.nodes(kernel.pass().roots()).stream().toList();
    assertThat(nodes)
        .filteredOn(node -> node.operator() == Operator.XOR)
        .hasSizeGreaterThanOrEqualTo(Jit.XORS_FOR_LARGE_LOOP);
    assertThat(nodes)
        .filteredOn(node -> node.operator() == Operator.ADD)
        .noneMatch(
            node ->
                node.operands().stream().allMatch(operand -> operand.operator() == Operator.XOR));
  }

  /** Every invariant has been seen to be 1009. Returns null if the loop can have no kernel. */
  private static Kernels kernels(String line, String name)
      throws MalformedClassException, UnsupportedFlowException {
    MethodFacts facts = Fixture.facts(METHOD.formatted(line));
    Target target = Fixture.forTarget(name).target();
    LoopModel model =
        facts.model(facts.of(Site.in(facts.ssa().node()).get(0).instruction()).loop());
    if (model == null || Kernels.obstacle(model, target) != null) {
      return null;
    }
    Map<Expr, Expr> samples =
        model.invariants().keySet().stream()
            .collect(Collectors.toMap(input -> input, input -> Expr.constant(input.type(), 1009)));
    return new Kernels(model, target, samples, Set.of(), false);
  }

  private static String describe(Kernel kernel) {
    if (kernel == null) {
      return "none";
    }
    Strips strips = kernel.strips();
    String layout =
        strips == null
            ? size(kernel.pass())
            : "%d in, %s%s, %d out, %d buffers"
                .formatted(
                    strips.copiesIn().size(),
                    strips.passes().stream()
                        .map(KernelShapesTest::size)
                        .collect(Collectors.joining(" ")),
                    strips.tail() == null ? "" : " tail " + size(strips.tail()),
                    strips.copiesOut().size(),
                    strips.buffers().size());
    return "%s; %s; %d+%d tests"
        .formatted(
            kernel.sequences().values().stream()
                .map(Sequence::name)
                .collect(Collectors.joining(" ")),
            layout,
            kernel.entryTests().size(),
            kernel.tests().size());
  }

  private static String size(Pass pass) {
    long disguises =
        Graphs.nodes(pass.roots()).stream()
            .filter(
                node ->
                    node.operands().stream()
                        .anyMatch(
                            operand ->
                                operand.to(Kernel.HIDDEN_ZERO.type()).equals(Kernel.HIDDEN_ZERO)))
            .count();
    return "[%d/%d/%d]"
        .formatted(pass.accesses().size(), Graphs.nodes(pass.roots()).size(), disguises);
  }
}
