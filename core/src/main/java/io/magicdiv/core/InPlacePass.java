package io.magicdiv.core;

import io.magicdiv.core.c2.SharedTerms;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.loop.MethodFacts;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.lower.ClassEditor;
import io.magicdiv.core.lower.Footprint;
import io.magicdiv.core.lower.MethodEmitter;
import io.magicdiv.core.lower.UnitConversionEmitter;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.scan.MethodScan;
import io.magicdiv.core.select.Allowance;
import io.magicdiv.core.select.Selector;
import io.magicdiv.core.ssa.Budget;
import io.magicdiv.core.ssa.CallGraph;
import io.magicdiv.core.ssa.EnclosingClass;
import io.magicdiv.core.ssa.Fingerprint;
import io.magicdiv.core.ssa.Site;
import io.magicdiv.core.ssa.SsaMethod;
import io.magicdiv.core.ssa.UnitConversion;
import io.magicdiv.core.ssa.UnsupportedFlowException;
import io.magicdiv.core.strategy.Form;
import io.magicdiv.core.strategy.Gain;
import io.magicdiv.core.strategy.HoistStrategy;
import io.magicdiv.core.strategy.KernelPlan;
import io.magicdiv.core.strategy.KernelStrategy;
import io.magicdiv.core.strategy.LiteralStrategy;
import io.magicdiv.core.strategy.Plan;
import io.magicdiv.core.strategy.PlanSummary;
import io.magicdiv.core.strategy.ProfileStrategy;
import io.magicdiv.core.strategy.Reason;
import io.magicdiv.core.strategy.SitePlan;
import io.magicdiv.core.strategy.Strategy;
import io.magicdiv.core.target.Costs;
import io.magicdiv.core.target.Jit;
import io.magicdiv.core.target.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Analyses methods, and applies the plans that put code into them: analyse, propose, select, lower.
 */
final class InPlacePass {
  /** What turning a conversion of time units into a division adds at most. */
  private static final int BYTES_FOR_CONVERSION = 5;

  private static final PlanSummary CONVERSION =
      new PlanSummary(Form.LITERAL, "jit-constant", Gain.SCALAR, List.of());

  private final ClassScan scan;
  private final BitSet wanted;
  private final Settings settings;
  private final @Nullable Host host;
  private final BitSet recursive;
  private final ClassEditor editor;
  private final EnclosingClass owner;
  private final Budget budget = new Budget();
  private final BitSet changed = new BitSet();
  private @Nullable CallGraph calls;

  InPlacePass(
      byte[] bytes,
      ClassScan scan,
      BitSet wanted,
      BitSet recursive,
      Settings settings,
      @Nullable Host host) {
    this.recursive = recursive;
    this.scan = scan;
    this.wanted = wanted;
    this.settings = settings;
    this.host = host;
    this.editor = new ClassEditor(bytes, wanted);
    this.owner = new EnclosingClass(editor.type());
  }

  /**
   * Returns the new class, or null if it stays as it is; as it does if there is an obstacle. Adds a
   * report for each wanted method.
   */
  byte @Nullable [] run(@Nullable Reason obstacle, Map<Integer, MethodReport> reports)
      throws MalformedClassException {
    for (int position = wanted.nextSetBit(0);
        position >= 0;
        position = wanted.nextSetBit(position + 1)) {
      reports.put(position, new Method(position).run(obstacle));
    }
    byte[] written = changed.isEmpty() ? null : editor.write(changed, true);
    for (Map.Entry<Integer, MethodReport> report : reports.entrySet()) {
      if (written == null) {
        report.setValue(report.getValue().vetoed(Reason.CONSTANT_POOL_FULL));
      }
    }
    return written;
  }

  private CallGraph calls() {
    if (calls == null) {
      calls = new CallGraph(editor.withAllCode(), budget);
    }
    return calls;
  }

  /** One method on its way through the pass. */
  private final class Method implements Allowance {
    private final int position;
    private final MethodNode node;
    private final MethodScan raw;
    private final List<Site> sites;
    private final int divisions;
    private final String fingerprint;

    private int room;
    private @Nullable MethodFacts facts;

    Method(int position) {
      this.position = position;

      node = editor.type().methods.get(position);
      raw = scan.methods().get(position);
      sites = Site.in(node);
      divisions = sites.size();
      fingerprint = Fingerprint.of(node);
      // Check mode is slow in any case, and should reach the plans that are made without it.
      room =
          (settings.checked() ? Jit.COMPILED_BYTES - raw.codeLength() : Jit.room(raw.codeLength()))
              - 3 * raw.switches();
    }

    MethodReport run(@Nullable Reason obstacle) throws MalformedClassException {
      if (raw.codeLength() > Jit.COMPILED_BYTES) {
        return report(null, Reason.METHOD_TOO_LARGE, Map.of());
      }
      try {
        SsaMethod ssa = analyse(obstacle == null);
        facts = new MethodFacts(ssa, SharedTerms.divisionsBeside(raw, sites));
        if (obstacle != null) {
          return report(null, obstacle, Map.of());
        }
        Selector selector = select(facts);
        if (selector.plans().isEmpty()) {
          return report(selector, null, Map.of());
        }
        changed.set(position);
        return report(
            selector,
            null,
            MethodEmitter.apply(editor.type(), ssa, selector.plans(), settings.checked()));
      } catch (UnsupportedFlowException e) {
        return report(null, Reason.UNSUPPORTED_FLOW, Map.of());
      } catch (Budget.ExhaustedException e) {
        return report(null, Reason.OVER_BUDGET, Map.of());
      }
    }

    /**
     * Conversions of time units become divisions first, so that loops around them are understood.
     */
    private SsaMethod analyse(boolean mayEdit)
        throws UnsupportedFlowException, MalformedClassException {
      budget.startMethod();
      SsaMethod ssa = new SsaMethod(owner, node, budget);
      // A report has every method analysed, and must show what happens without one.
      boolean converts =
          raw.convertsUnits() && raw.needsAnalysis(host != null && host.allowsLiveSites());
      List<UnitConversion> conversions = mayEdit && converts ? UnitConversion.in(ssa) : List.of();
      if (conversions.isEmpty() || conversions.size() * BYTES_FOR_CONVERSION > room) {
        return ssa;
      }
      room -= conversions.size() * BYTES_FOR_CONVERSION;
      sites.addAll(UnitConversionEmitter.replace(node, conversions, divisions));
      changed.set(position);
      return new SsaMethod(owner, node, budget);
    }

    private Selector select(MethodFacts method) {
      List<SiteFacts> candidates = new ArrayList<>();
      Map<SiteFacts, SiteProfile> profiles = new HashMap<>();
      for (Site site : sites) {
        SiteFacts known = method.of(site.instruction());
        SiteProfile profile = settings.profile().find(key(site));
        if (known != null && !isLeftForAgent(site, profile)) {
          candidates.add(known);
        }
        if (known != null
            && profile != null
            && ProfileStrategy.hiddenDivider(raw, site.index()) == null) {
          profiles.put(known, profile);
        }
      }
      Target target = settings.target();
      List<Strategy> strategies = new ArrayList<>(List.of(new ProfileStrategy(target, profiles)));
      if (host == null || !host.allowsLiveSites()) {
        Collections.addAll(
            strategies,
            new LiteralStrategy(target),
            new HoistStrategy(target, profiles, settings.checked()));
      }
      if (host == null) {
        strategies.add(new KernelStrategy(target, settings.checked()));
      }
      return new Selector(method.ssa(), candidates, strategies, this, target, settings.checked());
    }

    /**
     * An outlined loop is left whole for its kernel, and for live sites if it turns out to be
     * short.
     */
    private boolean isLeftForAgent(Site site, @Nullable SiteProfile profile) {
      return host != null
          && raw.loopAround(site.index()) != null
          && (host.allowsLiveSites()
              || profile == null
              || profile.executions() < Costs.HOT
              || profile.meanRunLength() >= Costs.LONG_TRIPS);
    }

    @Override
    public @Nullable Reason refusal(Plan plan, Footprint total) {
      boolean constant =
          plan instanceof KernelPlan || plan instanceof SitePlan site && site.hoist() != null;
      boolean variable = false;
      for (SiteFacts site : plan.sites().keySet()) {
        if (site.operation().since() > settings.target().release()) {
          return Reason.RELEASE_TOO_OLD;
        }
        if (plan instanceof SitePlan && site.isQuotedInNullMessages()) {
          return Reason.NULL_MESSAGE;
        }
        variable |= site.literalDivisor() == null;
        constant =
            constant
                && (site.literalDivisor() != null
                    || site.operation().rounding() != Rounding.UNSIGNED
                        && calls().getsConstants(node, site.divisorParameters()));
      }
      for (int slot :
          plan instanceof KernelPlan planned
              ? planned.kernel().model().slots().values()
              : List.<Integer>of()) {
        if (slot < raw.quotedSlots()) {
          return Reason.NULL_MESSAGE;
        }
      }
      for (String name : total.jdkClasses()) {
        if (host != null && !host.resolves(name)) {
          return Reason.LOADER_REFUSES;
        }
      }
      if (total.release() > settings.target().release()) {
        return Reason.RELEASE_TOO_OLD;
      } else if (constant && variable && !settings.checked()) {
        return Reason.CONSTANT_CALLER;
      } else if (total.slots() > Costs.FRAME_GROWTH * (node.maxLocals + Costs.FRAME_OVERHEAD)
          && mayRecurse(plan)) {
        return Reason.RECURSIVE_METHOD;
      }
      // Over whole arrays, a kernel saves far more than the call that inlining would.
      boolean outweighsCall =
          plan instanceof KernelPlan planned && planned.kernel().model().spansArray();
      return total.bytes()
              <= room
                  + (outweighsCall && !settings.checked() && raw.codeLength() <= Jit.INLINED_BYTES
                      ? Jit.COMPILED_BYTES - Jit.INLINED_BYTES
                      : 0)
          ? null
          : raw.codeLength() <= Jit.INLINED_BYTES ? Reason.INLINING_LIMIT : Reason.METHOD_TOO_LARGE;
    }

    /**
     * A profile shows that the few locals of its plan pay, so there only a certain recursion
     * counts.
     */
    private boolean mayRecurse(Plan plan) {
      return plan instanceof SitePlan site && site.summary().form() == Form.PROFILED
          ? recursive.get(position)
          : calls().mayRecurse(node);
    }

    private SiteKey key(Site site) {
      return new SiteKey(
          editor.type().name.replace('/', '.'), node.name, node.desc, site.index(), fingerprint);
    }

    /** Reports what the selector chose, or else the obstacle, for the code as it now stands. */
    private MethodReport report(
        @Nullable Selector selector,
        @Nullable Reason obstacle,
        Map<AbstractInsnNode, AbstractInsnNode> copies) {
      MethodReport report = new MethodReport(new ArrayList<>(), new ArrayList<>());
      Map<AbstractInsnNode, Integer> indexes = new HashMap<>();
      for (Site site : sites) {
        SiteFacts known = facts == null ? null : facts.of(site.instruction());
        PlanSummary plan = selector == null || known == null ? null : selector.summary(known);
        plan = plan == null && site.index() >= divisions ? CONVERSION : plan;
        Reason reason =
            plan != null
                ? null
                : selector == null
                    ? obstacle
                    : known == null ? Reason.UNREACHABLE : selector.reason(known);
        SiteKey key = key(site);
        Reason hidden = ProfileStrategy.hiddenDivider(raw, site.index());
        boolean ignoresProfile =
            reason == Reason.NOT_IN_LOOP && hidden != null && settings.profile().find(key) != null;
        report
            .sites()
            .add(
                new SiteReport(
                    key,
                    site.line(),
                    site.operation().name(),
                    known == null ? "unknown" : known.divisorOrigin(),
                    plan,
                    ignoresProfile ? hidden : reason,
                    settings.profile().find(key),
                    settings.profile().isStale(key),
                    SiteReport.Hooks.ABSENT));
        indexes.put(site.instruction(), site.index());
      }
      for (Site current : Site.in(node)) {
        report
            .origins()
            .add(
                indexes.getOrDefault(
                    copies.getOrDefault(current.instruction(), current.instruction()), -1));
      }
      return report;
    }
  }
}
