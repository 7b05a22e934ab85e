package io.magicdiv.core.planning;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.analysis.Loop;
import io.magicdiv.core.analysis.MethodFacts;
import io.magicdiv.core.analysis.Site;
import io.magicdiv.core.analysis.SiteFacts;
import io.magicdiv.core.profile.SiteProfile;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides on the sites of one method, in code order. */
public final class MethodPlanner {
  /** Bounds a method's growth, and with it the work of finding out that it grew too much. */
  private static final int MAX_PLANS = 24;

  /** What building expression graphs, and emitting them, takes from the budget. */
  private static final int STEPS_FOR_SITE = 100;

  private static final int STEPS_FOR_PLAN = 2_000;

  private final MethodFacts method;
  private final Target target;
  private final int release;
  private final Hoister hoister;
  private final VaryingPlanner varying;
  private final Map<SiteFacts, Plan> plans = new LinkedHashMap<>();
  private final Map<SiteFacts, Decision> decisions = new HashMap<>();

  /**
   * Creates a planner.
   *
   * @param classRelease the oldest Java release that loads the class
   * @param checked whether results will be checked, so that short loops should use the plans too
   * @param lean whether to save code where a loop could have both a batch and an arm
   */
  public MethodPlanner(
      MethodFacts method, Target target, int classRelease, boolean checked, boolean lean) {
    this.method = method;
    this.target = target;
    this.release = Math.max(target.release(), classRelease);
    this.hoister = new Hoister(checked);
    this.varying = new VaryingPlanner(hoister, checked, lean);
  }

  /** Returns why nothing at all is rewritten for the target, or null. */
  public static @Nullable Reason obstacle(Target target) {
    if (target.architecture() == Architecture.OTHER) {
      return Reason.UNSUPPORTED_ARCHITECTURE;
    }
    return target.optimises() ? null : Reason.NO_OPTIMISING_JIT;
  }

  /** Decides on the next site. The second of a pair gets the decision of the first. */
  public Decision decide(Site site, @Nullable SiteProfile profile) {
    SiteFacts facts = method.of(site);
    if (facts == null) {
      return Reason.UNREACHABLE;
    }
    if (facts.followsPartner()) {
      return requireNonNull(decisions.get(facts.partner()));
    }
    Decision decision =
        plans.size() < MAX_PLANS ? vetted(facts, propose(facts, profile)) : Reason.METHOD_TOO_LARGE;
    decisions.put(facts, decision);
    if (decision instanceof Plan plan) {
      plans.put(facts, plan);
    }
    return decision;
  }

  /** Returns the plans so far; a pair has one, under its first site. */
  public Map<SiteFacts, Plan> plans() {
    return plans;
  }

  /**
   * Returns whether the plans are worth the method's no longer being inlined. They are if it exists
   * to run their loop, but not if it has a path around that loop which callers may mostly take.
   */
  public boolean outweighsInlining() {
    for (Map.Entry<SiteFacts, Plan> entry : plans.entrySet()) {
      Loop loop = entry.getKey().loop();
      if (loop != null
          && (entry.getValue().gain() == Gain.VECTOR
              || method.loops().size() > 1
              || !method.canBypass(loop))) {
        return true;
      }
    }
    return false;
  }

  private Decision propose(SiteFacts site, @Nullable SiteProfile profile) {
    // A call that the oldest JVM cannot link must go on failing there.
    if (site.operation().since() > release) {
      return Reason.RELEASE_TOO_OLD;
    }
    method.budget().spend(STEPS_FOR_SITE);
    Situation at = new Situation(site, target, release, site.dividendRange());
    Long literal = site.literalDivisor();
    if (literal != null) {
      return new LiteralPlanner(at, literal, hoister).plan();
    }
    Decision unaided = unaided(at, profile);
    return profile == null ? unaided : new ProfilePlanner(at, profile, hoister).revise(unaided);
  }

  private Decision unaided(Situation at, @Nullable SiteProfile profile) {
    Loop loop = at.site.loop();
    if (loop == null) {
      return Reason.NOT_IN_LOOP;
    }
    if (!at.site.isDivisorInvariant(loop)) {
      return varying.plan(at, loop, profile);
    }
    return at.site.isDividendInvariant(loop)
        ? Reason.COMPUTED_ONCE
        : new InvariantPlanner(at, loop, hoister, List.of()).plan(false);
  }

  private Decision vetted(SiteFacts site, Decision proposed) {
    if (!(proposed instanceof Plan plan)) {
      return proposed;
    }
    method.budget().spend(STEPS_FOR_PLAN);
    if (plan.release() > release) {
      return Reason.RELEASE_TOO_OLD;
    } else if (site.isQuotedInNullMessages()) {
      return Reason.NULL_MESSAGE;
    } else if (method.callsItself()) {
      return Reason.RECURSIVE_METHOD;
    }
    return plan;
  }
}
