package io.magicdiv.agent.live;

import io.magicdiv.agent.runtime.Constant;
import io.magicdiv.agent.runtime.Divider;
import io.magicdiv.agent.runtime.Form;
import io.magicdiv.agent.runtime.Site;
import io.magicdiv.core.SiteSequence;
import io.magicdiv.core.c2.ReductionFault;
import io.magicdiv.core.c2.Surroundings;
import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.hook.SiteCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the agent keeps for a division that has been hot. */
final class LiveSite {
  /**
   * In shorter runs a table is hopeless: its lookup stays in the loop, and costs as much as the
   * divider.
   */
  private static final int LONG_RUN = 64;

  final Site site;
  final SiteCode code;
  private final Workshop workshop;

  /** The race that it is entered for, alone or with its loop. */
  @Nullable Heat heat;

  int races;
  int recompilations;

  /** When it last changed its form. */
  long changedAt;

  /** Its candidate, if it has one: at most one of these two is set. */
  @Nullable Constant constant;

  @Nullable DivisorTable table;

  /** Whether a constant has been found too narrow for it, or for a site that runs with it. */
  boolean moves;

  private Form candidate = Form.AS_WRITTEN;
  private boolean needsTable;
  private List<Long> divisors = List.of();
  private String obstacle = "";

  LiveSite(Site site, Workshop workshop) {
    this.site = site;
    this.code = new SiteCode(site.code);
    this.workshop = workshop;
  }

  /** Chooses the candidate from what the site has seen, and returns whether there is one. */
  boolean prepare(boolean hasRoomForTable) {
    List<Long> few = site.fewDivisors();
    needsTable |= table != null && table.isOutgrown();
    dropCandidate();
    obstacle =
        site.changes == 0
            ? "it has not run"
            : !few.isEmpty() && Collections.max(few) < 0
                ? "its divisors are negative"
                : few.isEmpty() && site.changes > site.executions / LONG_RUN
                    ? "it has too many divisors"
                    : "";
    if (!obstacle.isEmpty()) {
      return false;
    }
    boolean comeBack = site.changes > few.size();
    boolean needsGuard =
        !moves && !few.isEmpty() && Collections.min(few) > 0 && (few.size() == 1 || comeBack)
            ? prepareConstants(few)
            : prepareTable(
                hasRoomForTable && (needsTable || comeBack || Long.bitCount(site.divisor) == 1));
    candidate = needsGuard ? workshop.scalar(candidate, false) : candidate;
    return true;
  }

  /** Returns whether C2 must be kept from vectorising it. */
  private boolean prepareConstants(List<Long> few) {
    List<Divider> dividers = new ArrayList<>();
    boolean takesNegatives = true;
    boolean needsGuard = false;
    for (long divisor : few) {
      SiteSequence sequence =
          SiteSequence.forConstant(code, divisor, site.sawNegative, workshop.jvm());
      dividers.add(workshop.divider(sequence));
      takesNegatives &= sequence.takesNegatives();
      needsGuard |= sequence.needsGuard(workshop.jvm());
    }
    constant = new Constant(site, few, dividers, takesNegatives);
    candidate = constant;
    divisors = few;
    return needsGuard;
  }

  /** As {@link #prepareConstants}. */
  private boolean prepareTable(boolean forMany) {
    SiteSequence general = SiteSequence.general(code, workshop.jvm());
    SiteSequence shift = SiteSequence.shift(code);
    table = new DivisorTable(workshop.divider(general), forMany ? workshop.divider(shift) : null);

    table.add(site.divisor);
    candidate = table.form;
    return (forMany ? shift : general).needsGuard(workshop.jvm());
  }

  /** Returns the form that it races, which is the one as written if it has no candidate. */
  Form candidate() {
    return candidate;
  }

  String candidateName() {
    return table == null ? "constant" : table.holdsOne() ? "row" : "table";
  }

  /** Returns why it has no candidate, or else the empty string. */
  String obstacle() {
    return obstacle;
  }

  List<Long> divisors() {
    return table == null ? divisors : table.divisors();
  }

  /**
   * Returns whether a kernel in front of its loop could make C2 abort, were that loop not kept
   * scalar.
   */
  boolean isBesideFault() {
    return code.surroundings() == Surroundings.BESIDE_REDUCTION
        && new ReductionFault(workshop.jvm()).isPresent();
  }

  /**
   * Takes a form. If its loop's hook does anything, the form also keeps that loop scalar where need
   * be.
   */
  void take(Form wanted, boolean behindKernel) {
    Form form =
        site.throwsOften() && code.division().rounding() == Rounding.TRUNCATE
            ? Form.THROWING
            : wanted;
    if (site.setForm(behindKernel && isBesideFault() ? workshop.scalar(form, true) : form)) {
      recompilations++;
      changedAt = System.nanoTime();
    }
  }

  /** Forgets a candidate that has lost. */
  void dropCandidate() {
    divisors = List.of();
    constant = null;
    table = null;
    candidate = Form.AS_WRITTEN;
  }
}
