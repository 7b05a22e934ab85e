package io.magicdiv.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.expr.Operator;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.MethodFacts;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.ssa.Site;
import io.magicdiv.core.ssa.UnsupportedFlowException;
import io.magicdiv.core.strategy.Kernel;
import io.magicdiv.core.strategy.KernelStrategy;
import io.magicdiv.core.strategy.Pass;
import io.magicdiv.core.strategy.Placement;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.strategy.Proposal;
import io.magicdiv.core.strategy.Reason;
import io.magicdiv.core.strategy.Strips;
import io.magicdiv.core.target.Jit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Pins what decides a kernel's speed and no result shows: its passes, its tests and its estimates.
 * The cases are in {@code kernels.txt}.
 */
class KernelShapesTest {
  private static final List<String> TARGETS = List.of("17 AVX2", "21 AVX2", "25 AVX512");
  private static final String METHOD =
      "static long m(int[] o, int[] a, int[] b, long[] lo, long[] la, byte[] ba, short[] sa, int n, int p, int d, int e, long ld, int s, int t, long ls) { %s return s + t + ls; }";

  /** Every invariant has been seen to be 1009. */
  private record UnderAgent(boolean dividesOften) implements Placement {
    @Override
    public boolean isOutOfLine() {
      return true;
    }

    @Override
    public Map<Expr, Expr> samples(LoopModel model) {
      return model.invariants().keySet().stream()
          .collect(Collectors.toMap(input -> input, input -> Expr.constant(input.type(), 1009)));
    }

    @Override
    public boolean getsConstantDivisor(SiteFacts site) {
      return false;
    }
  }

  @Test
  void kernelsKeepTheirShapes() throws Exception {
    Pins.check(
        "kernels.txt",
        source -> {
          List<String> lines = new ArrayList<>();
          for (String target : TARGETS) {
            lines.add(target + ": " + describe(propose(source, target)));
          }
          return lines;
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"a[i] / d + b[i] / e", "a[i] / 1000 + b[i] / e"})
  void paddingLeavesTheOperandsOfASumUnlike(String sum) throws Exception {
    Kernel kernel =
        (Kernel) propose("for (int i = 0; i < n; i++) o[i] = " + sum + ";", "25 AVX512");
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

  private static Proposal propose(String line, String target)
      throws MalformedClassException, UnsupportedFlowException {
    MethodFacts facts = Fixture.facts(METHOD.formatted(line.replace("OFTEN ", "")));
    return new KernelStrategy(
            Fixture.forTarget(target).target(), new UnderAgent(line.startsWith("OFTEN ")), false)
        .propose(facts.of(Site.in(facts.ssa().node()).get(0).instruction()));
  }

  private static String describe(Proposal proposal) {
    if (!(proposal instanceof Kernel kernel)) {
      return proposal instanceof Reason reason ? reason.id() : "none";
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
    return String.format(
        Locale.ROOT,
        "%s; %s; %d trips, %d+%d tests; saves %.2f%s",
        kernel.sites().values().stream()
            .map(PlanSummary::sequence)
            .collect(Collectors.joining(" ")),
        layout,
        kernel.minTrips(),
        kernel.entryTests().size(),
        kernel.tests().size(),
        kernel.saving(),
        kernel.rivals().exist()
            ? String.format(
                Locale.ROOT,
                ", beats %.2f or %.2f",
                kernel.rivals().asWritten(),
                kernel.rivals().specialised())
            : "");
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
