package io.magicdiv.core;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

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
