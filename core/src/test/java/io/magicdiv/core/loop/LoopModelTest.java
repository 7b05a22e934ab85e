package io.magicdiv.core.loop;

import io.magicdiv.core.Fixture;
import io.magicdiv.core.Pins;
import io.magicdiv.core.ssa.Site;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * No test at run time stands behind a model, so it matters which loops have one. The cases are in
 * {@code loops.txt}.
 */
class LoopModelTest {
  private static final String MEMBERS =
      """
      int f; int[] t; volatile int vf; K next; static int sd; static int id(int x) { return x; }
      long m(int[] a, int[] o, long[] la, int[][] rows, String text, int n, int d, int s, long ls) { %s return s + ls; }
      """;

  @Test
  void understandsExactlyTheseLoops() throws Exception {
    Pins.check(
        "loops.txt",
        source -> {
          MethodFacts method = Fixture.facts(MEMBERS.formatted(source));
          List<Site> sites = Site.in(method.ssa().node());
          SiteFacts site = method.of(sites.get(sites.size() - 1).instruction());
          return List.of(describe(method.model(site.loop())), guesses(site));
        });
  }

  private static String describe(LoopModel model) {
    return model == null
        ? "no model"
        : "step %d; %d variables, %d invariants, %d loads (%d after stores), %d divisions (%d conditional), %d stores%s"
            .formatted(
                model.exit().step(),
                model.variables().size(),
                model.invariants().size(),
                model.loads().size(),
                model.loadsAfterStores().size(),
                model.divisions().size(),
                model.divisions().stream().filter(LoopModel.Quotient::conditional).count(),
                model.stores().size(),
                (model.branches() ? ", branches" : "")
                    + (model.spansArray() ? ", whole array" : "")
                    + (model.divisions().stream().anyMatch(model::isChain) ? ", chain" : ""));
  }

  private static String guesses(SiteFacts site) {
    MethodFacts method = site.method();
    LoopGuesses body = method.guesses(site.loop());
    return "guessed: %d other operations".formatted(body.operationsPerDivision())
        + (method.isCounted(site.loop()) ? ", counted" : "")
        + (method.trips(site.loop(), site.loop()) == null ? "" : ", trips known")
        + (site.isDivisorInvariant(site.loop()) ? ", invariant" : "")
        + (site.divisorBefore(site.loop()) == null ? "" : ", readable")
        + (site.isCarried(site.loop()) ? ", carried" : "")
        + (site.feedsBackDirectly() ? ", kept" : "");
  }
}
