package io.magicdiv.core;

import io.magicdiv.core.analysis.Budget;
import io.magicdiv.core.analysis.Fingerprint;
import io.magicdiv.core.analysis.MethodFacts;
import io.magicdiv.core.analysis.Owner;
import io.magicdiv.core.analysis.Site;
import io.magicdiv.core.analysis.SiteFacts;
import io.magicdiv.core.analysis.UnsupportedFlowException;
import io.magicdiv.core.classfile.MalformedClassException;
import io.magicdiv.core.emission.MethodEmitter;
import io.magicdiv.core.planning.Decision;
import io.magicdiv.core.planning.MethodPlanner;
import io.magicdiv.core.planning.Plan;
import io.magicdiv.core.planning.Reason;
import io.magicdiv.core.profile.SiteKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** One method on its way through analysis, planning and emission. */
final class MethodRewrite {
  private final ClassNode type;
  private final MethodNode method;
  private final int codeLength;
  private final Settings settings;
  private final List<Site> sites;
  private final List<SiteReport> reports = new ArrayList<>();
  private final String fingerprint;
  private boolean changed;
  private boolean canSaveCode;
  private boolean losesInlining;
  private boolean outweighsInlining;

  MethodRewrite(ClassNode type, MethodNode method, int codeLength, Settings settings) {
    this.type = type;
    this.method = method;
    this.codeLength = codeLength;
    this.settings = settings;
    this.sites = Site.in(method);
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
      report(site, facts, planner.decide(site, settings.profile().find(key(site))));
    }

    changed = !planner.plans().isEmpty();
    for (Plan plan : planner.plans().values()) {
      canSaveCode |= plan.batch() != null && !plan.arms().isEmpty();
    }
    if (changed) {
      outweighsInlining = settings.checked() || planner.outweighsInlining();
      new MethodEmitter(type, method, facts, planner.plans()).emit(sites, settings.checked());
    }
  }

  boolean isChanged() {
    return changed;
  }

  List<SiteReport> reports() {
    return reports;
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

  private void report(Site site, @Nullable MethodFacts facts, Decision decision) {
    SiteFacts known = facts == null ? null : facts.of(site);
    SiteKey key = key(site);
    reports.add(
        new SiteReport(
            key,
            site.line(),
            site.operation().name(),
            known == null ? "unknown" : known.divisorOrigin(),
            decision instanceof Plan plan
                ? new SiteReport.Summary(
                    plan.form(), plan.sequence(), plan.gain(), List.copyOf(plan.facts()))
                : null,
            decision instanceof Reason reason ? reason : null,
            settings.profile().find(key),
            settings.profile().isStale(key)));
  }
}
