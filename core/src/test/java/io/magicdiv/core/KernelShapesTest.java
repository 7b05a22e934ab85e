package io.magicdiv.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.magicdiv.core.expr.Expr;
import io.magicdiv.core.expr.Graphs;
import io.magicdiv.core.loop.LoopModel;
import io.magicdiv.core.loop.MethodFacts;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.lower.ClassEditor;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.ssa.Budget;
import io.magicdiv.core.ssa.EnclosingClass;
import io.magicdiv.core.ssa.Site;
import io.magicdiv.core.ssa.SsaMethod;
import io.magicdiv.core.ssa.UnsupportedFlowException;
import io.magicdiv.core.strategy.Kernel;
import io.magicdiv.core.strategy.KernelStrategy;
import io.magicdiv.core.strategy.Pass;
import io.magicdiv.core.strategy.Placement;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.strategy.Proposal;
import io.magicdiv.core.strategy.Reason;
import io.magicdiv.core.strategy.Strips;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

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
  void kernelsKeepTheirShapes()
      throws IOException, MalformedClassException, UnsupportedFlowException {
    String expected;
    try (InputStream in = getClass().getResourceAsStream("kernels.txt")) {
      expected = new String(in.readAllBytes(), UTF_8).replace("\r", "");
    }
    StringBuilder actual = new StringBuilder();
    for (String line : expected.lines().filter(text -> !text.startsWith("  ")).toList()) {
      actual.append(line).append('\n');
      for (String target : line.contains(";") ? TARGETS : List.<String>of()) {
        actual.append("  %s: %s\n".formatted(target, describe(propose(line, target))));
      }
    }
    if (!expected.contentEquals(actual)) {
      Files.writeString(Path.of("target", "kernels.txt"), actual);
    }
    assertThat(actual.toString()).as("target/kernels.txt").isEqualTo(expected);
  }

  private static Proposal propose(String line, String target)
      throws MalformedClassException, UnsupportedFlowException {
    String loop = line.replace("OFTEN ", "").replace("FOR", "for (int i = 0; i < n; i++)");
    ClassNode type =
        new ClassEditor(
                Fixture.compile(METHOD.formatted(loop)).get("K"), BitSet.valueOf(new long[] {2}))
            .type();
    MethodNode method = type.methods.get(1);
    Budget budget = new Budget();
    budget.startMethod();
    MethodFacts facts = new MethodFacts(new SsaMethod(new EnclosingClass(type), method, budget));
    return new KernelStrategy(
            Fixture.forTarget(target).target(), new UnderAgent(line.startsWith("OFTEN ")), false)
        .propose(facts.of(Site.in(method).get(0).instruction()));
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
