package io.magicdiv.core;

import io.magicdiv.core.analysis.Budget;
import io.magicdiv.core.analysis.Fingerprint;
import io.magicdiv.core.analysis.MethodFacts;
import io.magicdiv.core.analysis.Operation;
import io.magicdiv.core.analysis.Owner;
import io.magicdiv.core.analysis.Site;
import io.magicdiv.core.analysis.SiteFacts;
import io.magicdiv.core.analysis.UnitConversion;
import io.magicdiv.core.analysis.UnsupportedFlowException;
import io.magicdiv.core.arithmetic.NumberType;
import io.magicdiv.core.classfile.MalformedClassException;
import io.magicdiv.core.classfile.MethodScan;
import io.magicdiv.core.emission.MethodEmitter;
import io.magicdiv.core.emission.UnitConversionEmitter;
import io.magicdiv.core.planning.Decision;
import io.magicdiv.core.planning.Form;
import io.magicdiv.core.planning.Gain;
import io.magicdiv.core.planning.MethodPlanner;
import io.magicdiv.core.planning.Plan;
import io.magicdiv.core.planning.Reason;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.profile.SiteProfile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** One method on its way through analysis, planning and emission. */
final class MethodRewrite {
  private static final SiteReport.Summary CONVERSION =
      new SiteReport.Summary(Form.LITERAL, "jit-constant", Gain.SCALAR, List.of());

  private final ClassNode type;
  private final MethodNode method;
  private final int codeLength;
  private final BitSet tableIndexes;
  private final Settings settings;
  private final List<Site> sites;

  /** How many of the sites are divisions as written. Conversions of time units follow them. */
  private final int divisions;

  private final List<SiteReport> reports = new ArrayList<>();
  private final BitSet mayBeLive = new BitSet();
  private final String fingerprint;
  private Map<AbstractInsnNode, AbstractInsnNode> lastResorts = Map.of();
  private boolean changed;
  private boolean canSaveCode;
  private boolean losesInlining;
  private boolean outweighsInlining;

  MethodRewrite(ClassNode type, MethodNode method, MethodScan scan, Settings settings) {
    this.tableIndexes = scan.tableIndexes();
    this.type = type;
    this.method = method;
    this.codeLength = scan.codeLength();
    this.settings = settings;
    this.sites = Site.in(method);
    this.divisions = sites.size();
    this.fingerprint = Fingerprint.of(method);
  }

  /** Decides on every site and edits the method, unless there is an {@code obstacle}. */
  void run(Owner owner, Budget budget, int release, boolean lean, @Nullable Reason obstacle)
      throws MalformedClassException {
    if (Limits.isTooLarge(method, codeLength)) {
      reportAll(null, Reason.METHOD_TOO_LARGE);
      return;
    }
    try {
      MethodFacts facts = new MethodFacts(owner, method, budget);
      List<UnitConversion> conversions = UnitConversion.in(facts);
      if (!conversions.isEmpty()) {
        sites.addAll(UnitConversionEmitter.replace(method, conversions, divisions));
        facts = new MethodFacts(owner, method, budget);
      }
      if (obstacle == null) {
        planAndEdit(facts, release, lean);
      } else {
        reportAll(facts, obstacle);
      }
    } catch (UnsupportedFlowException e) {
      reportAll(null, Reason.UNSUPPORTED_FLOW);
    } catch (Budget.ExhaustedException e) {
      changed = false;
      reportAll(null, Reason.OVER_BUDGET);
    }
  }

  private void reportAll(@Nullable MethodFacts facts, Reason reason) {
    reports.clear();
    for (Site site : sites) {
      report(site, facts, reason);
    }
  }

  private void planAndEdit(MethodFacts facts, int release, boolean lean) {
    MethodPlanner planner =
        new MethodPlanner(facts, settings.target(), release, settings.checked(), lean);
    for (Site site : sites) {
      SiteProfile profile =
          tableIndexes.get(site.index()) ? null : settings.profile().find(key(site));
      report(site, facts, planner.decide(site, profile));
    }
    changed = !planner.plans().isEmpty() || sites.size() > divisions;
    for (Plan plan : planner.plans().values()) {
      canSaveCode |= plan.batch() != null && !plan.arms().isEmpty();
    }
    if (!planner.plans().isEmpty()) {
      outweighsInlining = settings.checked() || planner.outweighsInlining();
      lastResorts =
          new MethodEmitter(type, method, facts, planner.plans()).emit(sites, settings.checked());
    }
  }

  boolean isChanged() {
    return changed;
  }

  List<SiteReport> reports() {
    return reports;
  }

  /**
   * Returns, for each division in the code as it now stands, the site that it carries out if that
   * may be live, and else -1.
   */
  int[] liveCandidates() {
    Map<AbstractInsnNode, Integer> indexes = new HashMap<>();
    for (Site site : sites) {
      indexes.put(site.instruction(), mayBeLive.get(site.index()) ? site.index() : -1);
    }
    List<Site> current = changed ? Site.in(method) : sites.subList(0, divisions);
    int[] candidates = new int[current.size()];
    for (int position = 0; position < candidates.length; position++) {
      AbstractInsnNode instruction = current.get(position).instruction();
      candidates[position] =
          indexes.getOrDefault(lastResorts.getOrDefault(instruction, instruction), -1);
    }
    return candidates;
  }

  /** Gives the edits up unless the loader has each class of the JDK that the method now needs. */
  void vetoUnlessResolvedBy(Host host) {
    Set<String> needed = new HashSet<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call) {
        needed.add(call.owner);
      }
    }
    for (TryCatchBlockNode range : method.tryCatchBlocks) {
      Collections.addAll(needed, range.type, "java/lang/Throwable");
    }
    for (String name : MethodEmitter.JDK_CLASSES) {
      if (changed && needed.contains(name) && !host.resolves(name)) {
        veto(Reason.LOADER_REFUSES);
      }
    }
  }

  /** Gives the edits up if they made the method too long, and returns whether it did. */
  boolean vetoIfTooLong(int newLength) {
    if (newLength > Limits.COMPILED) {
      return veto(Reason.METHOD_TOO_LARGE);
    }
    losesInlining = codeLength <= Limits.INLINED && newLength > Limits.INLINED;
    return losesInlining && !outweighsInlining && veto(Reason.INLINING_LIMIT);
  }

  /** Returns whether the method would no longer be inlined, and leaner plans exist. */
  boolean shouldBeLean() {
    return canSaveCode && losesInlining;
  }

  /** Gives the edits up, and returns whether there were any. */
  boolean veto(Reason reason) {
    for (int index = 0; index < reports.size(); index++) {
      reports.set(index, reports.get(index).vetoed(reason));
    }
    boolean wasChanged = changed;
    changed = false;
    return wasChanged;
  }

  private SiteKey key(Site site) {
    return new SiteKey(
        type.name.replace('/', '.'), method.name, method.desc, site.index(), fingerprint);
  }

  private void report(Site site, @Nullable MethodFacts facts, Decision planned) {
    SiteFacts known = facts == null ? null : facts.of(site);
    Operation operation = site.operation();
    boolean constant = known != null && known.literalDivisor() != null;
    boolean quoted =
        known == null
            ? operation.isCall() && operation.resultType() == NumberType.INT
            : known.isQuotedInNullMessages();
    boolean futile =
        planned == Reason.COMPUTED_ONCE
            || planned == Reason.UNREACHABLE
            || planned == Reason.JIT_HANDLES_LITERAL;
    mayBeLive.set(site.index(), !constant && !quoted && !futile);
    Decision decision =
        quoted && known != null && !constant && !futile ? Reason.NULL_MESSAGE : planned;
    boolean converted = site.index() >= divisions && decision == Reason.JIT_HANDLES_LITERAL;
    SiteKey key = key(site);
    reports.add(
        new SiteReport(
            key,
            site.line(),
            operation.name(),
            known == null ? "unknown" : known.divisorOrigin(),
            decision instanceof Plan plan
                ? new SiteReport.Summary(
                    plan.form(), plan.sequence(), plan.gain(), List.copyOf(plan.facts()))
                : converted ? CONVERSION : null,
            decision instanceof Reason reason && !converted ? reason : null,
            settings.profile().find(key),
            settings.profile().isStale(key),
            SiteReport.NOT_LIVE));
  }
}
