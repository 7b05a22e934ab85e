package io.magicdiv.core;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.lower.HookEmitter;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.LoopOutline;
import io.magicdiv.core.scan.MethodScan;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.strategy.Reason;
import io.magicdiv.core.target.Jit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;

/**
 * Makes divisions by variables live, and outlined loops ask for a kernel, as far as their methods
 * have room to grow.
 */
final class HookPass implements HookEmitter.Numbering {
  private final byte[] bytes;
  private final ClassScan scan;
  private final BitSet recursive;
  private final Settings settings;
  private final @Nullable Host host;
  private final Map<Integer, MethodReport> reports;
  private final List<Verdict> verdicts = new ArrayList<>();
  private final IdentityHashMap<LoopOutline, Integer> loopNumbers = new IdentityHashMap<>();
  private final IdentityHashMap<LoopOutline, DeferredKernel> kernels = new IdentityHashMap<>();
  private int currentMethod = -1;
  private int room;

  /** The numbers of a reported site and of its loop, and why the site is not live. */
  private record Verdict(
      MethodReport method, int site, int number, int loopNumber, @Nullable Reason obstacle) {}

  /** Creates the pass. Without a host it only notes, in the reports, what the agent would do. */
  HookPass(
      byte[] bytes,
      ClassScan scan,
      BitSet recursive,
      Settings settings,
      @Nullable Host host,
      Map<Integer, MethodReport> reports) {
    this.bytes = bytes;
    this.scan = scan;
    this.recursive = recursive;
    this.settings = settings;
    this.host = host;
    this.reports = reports;
  }

  /** Returns the new class, or null if it stays as it is. */
  byte @Nullable [] run() {
    byte[] result = null;
    boolean poolIsFull = false;
    try {

      result =
          scan.mayCallHooks()
              ? HookEmitter.insert(
                  bytes,
                  scan,
                  host == null ? "" : host.siteHook(),
                  host == null ? "" : host.loopHook(),
                  this)
              : null;
    } catch (ClassTooLargeException e) {
      poolIsFull = true;
    }
    for (Verdict verdict : verdicts) {
      SiteReport site = verdict.method.sites().get(verdict.site);
      site = poolIsFull ? site : site.withHooks(verdict.number, verdict.loopNumber);
      Reason obstacle = poolIsFull ? Reason.CONSTANT_POOL_FULL : verdict.obstacle;
      boolean explains =
          obstacle != null
              && site.plan() == null
              && (host != null || site.reason() == Reason.NOT_IN_LOOP);
      verdict
          .method
          .sites()
          .set(verdict.site, explains ? site.withReason(requireNonNull(obstacle)) : site);
    }
    return result;
  }

  @Override
  public int loop(int method, LoopOutline outline) {
    int number = SiteReport.NONE;
    if (HookEmitter.growth(outline) <= room(method)
        && isSafeToDisturb(method, outline)
        && (host == null || host.resolves(host.loopHook()))) {
      number = SiteReport.UNDER_AGENT;
      if (host != null) {
        DeferredKernel kernel =
            new DeferredKernel(
                bytes, method, outline, settings, host.loopHook(), host.allowsLiveSites());
        kernels.put(outline, kernel);
        number = host.newLoop(kernel);
      }
      room -= HookEmitter.growth(outline);
    }
    loopNumbers.put(outline, number);
    return number;
  }

  /**
   * The call changes how C2 sees the loop, so one that it {@linkplain Jit#mayAbortOnReductions
   * might abort on} must be kept scalar by a live site.
   */
  private boolean isSafeToDisturb(int method, LoopOutline outline) {
    MethodScan code = scan.methods().get(method);
    return !code.besideReductions().get(outline.firstDivision())
        || !new Jit(settings.target()).mayAbortOnReductions()
        || outline.hasDivision(code.byVariables().nextSetBit(outline.firstDivision()));
  }

  @Override
  public int site(int method, int division, DivisionKind operation) {
    MethodScan code = scan.methods().get(method);
    MethodReport report = reports.get(method);
    int index = report == null ? division : report.origins().get(division);
    LoopOutline loop = code.loopAround(division);
    boolean wanted =
        index >= 0 && code.byVariables().get(division) && (host == null || host.allowsLiveSites());
    Reason obstacle = wanted ? obstacle(method, division, operation) : null;
    int number = SiteReport.NONE;
    if (wanted && obstacle == null) {
      number = host == null ? SiteReport.UNDER_AGENT : host.newSite();
      obstacle = number == SiteReport.NONE ? Reason.TOO_MANY_SITES : null;
      room -= HookEmitter.growth(operation);
    }
    DeferredKernel kernel = kernels.get(loop);
    if (kernel != null && number >= 0) {
      kernel.addLiveSite(division, number);
    }
    if (report != null && index >= 0) {
      verdicts.add(
          new Verdict(
              report, index, number, loopNumbers.getOrDefault(loop, SiteReport.NONE), obstacle));
    }
    return number;
  }

  private @Nullable Reason obstacle(int method, int division, DivisionKind operation) {
    MethodScan code = scan.methods().get(method);
    Reason hidden = hiddenDivider(code, division);
    if (hidden != null && code.loopAround(division) == null) {
      return hidden;
    } else if (code.mayBeQuoted().get(division)) {
      return Reason.NULL_MESSAGE;
    } else if (operation.since() > settings.target().release() && host != null) {
      return Reason.RELEASE_TOO_OLD;
    } else if (HookEmitter.growth(operation) > room(method)) {
      return recursive.get(method)
          ? Reason.RECURSIVE_METHOD
          : code.codeLength() <= Jit.INLINED_BYTES
              ? Reason.INLINING_LIMIT
              : Reason.METHOD_TOO_LARGE;
    }
    return host == null || host.resolves(host.siteHook()) ? null : Reason.LOADER_REFUSES;
  }

  /** Returns why knowing a division's divisor is unlikely to help, or null. */
  static @Nullable Reason hiddenDivider(MethodScan method, int division) {
    return method.tableIndexes().get(division)
        ? Reason.TABLE_INDEX
        : method.modularProducts().get(division) ? Reason.MODULAR_PRODUCT : null;
  }

  private int room(int method) {
    if (method != currentMethod) {
      currentMethod = method;
      MethodScan code = scan.methods().get(method);
      room = recursive.get(method) ? 0 : Jit.room(code.codeLength()) - 3 * code.switches();
    }
    return room;
  }
}
