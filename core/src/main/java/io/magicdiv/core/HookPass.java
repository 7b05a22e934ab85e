package io.magicdiv.core;

import static java.util.Objects.requireNonNull;

import io.magicdiv.core.c2.ReductionFault;
import io.magicdiv.core.c2.SharedTerms;
import io.magicdiv.core.c2.Surroundings;
import io.magicdiv.core.hook.HookEmitter;
import io.magicdiv.core.hook.SiteCode;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.LoopOutline;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.scan.MethodScan;
import io.magicdiv.core.ssa.DivisionKind;
import io.magicdiv.core.strategy.Reason;
import io.magicdiv.core.target.Jit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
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
  private final IdentityHashMap<LoopOutline, Long> tickets = new IdentityHashMap<>();
  private final IdentityHashMap<LoopOutline, String> loopObstacles = new IdentityHashMap<>();
  private final Map<Integer, BitSet> besideReductions = new HashMap<>();
  private int currentMethod = -1;
  private int methodWithLoop = -1;
  private int length;

  /** The hooks of a reported site, and why it is not live. */
  private record Verdict(
      MethodReport method, int site, SiteReport.Hooks hooks, @Nullable Reason obstacle) {}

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
  byte @Nullable [] run() throws MalformedClassException {
    for (int method = 0; method < scan.methods().size(); method++) {
      if (scan.methods().get(method).mayCallHooks()) {
        besideReductions.put(method, SharedTerms.divisionsBeside(scan.methods().get(method)));
      }
    }
    byte[] result = null;
    boolean poolIsFull = false;
    try {
      result =
          scan.mayCallHooks()
              ? HookEmitter.insert(bytes, scan, host == null ? ClassScan.HOOK : host.hook(), this)
              : null;
    } catch (ClassTooLargeException e) {
      poolIsFull = true;
    }
    for (Verdict verdict : verdicts) {
      SiteReport site = verdict.method.sites().get(verdict.site);
      site = poolIsFull ? site : site.withHooks(verdict.hooks);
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
    return host == null ? null : result;
  }

  @Override
  public long loop(int method, LoopOutline outline, int growth) {
    // Few loops would leave a method small, and a loop soon outweighs a call.
    Reason obstacle = obstacleToGrowth(method, growth, false);
    long ticket = 0;
    if (obstacle != null) {
      loopObstacles.put(
          outline,
          obstacle == Reason.RECURSIVE_METHOD
              ? "its method may be part of a recursion"
              : obstacle == Reason.LOADER_REFUSES
                  ? "its loader refuses the hook"
                  : "its method has no room for a hook");
    } else if (isSafeToDisturb(method, outline)) {
      ticket =
          host == null ? 1 : host.newLoop(new DeferredKernel(bytes, method, outline, settings));
      loopObstacles.put(outline, ticket == 0 ? "the agent has used up its share of the heap" : "");
      length += ticket == 0 ? 0 : growth;
      methodWithLoop = ticket == 0 ? methodWithLoop : method;
    } else {
      loopObstacles.put(outline, "a hook could make C2 abort on its reduction");
    }
    tickets.put(outline, ticket);
    return ticket;
  }

  /**
   * The call changes how C2 sees the loop, so one that it might abort on must be kept scalar by a
   * live site.
   */
  private boolean isSafeToDisturb(int method, LoopOutline outline) {
    MethodScan code = scan.methods().get(method);
    return !requireNonNull(besideReductions.get(method)).get(outline.firstDivision())
        || !new ReductionFault(settings.target()).isPresent()
        || outline.hasDivision(code.byVariables().nextSetBit(outline.firstDivision()));
  }

  @Override
  public @Nullable SiteCode site(int method, int division, DivisionKind operation, int growth) {
    MethodScan code = scan.methods().get(method);
    MethodReport report = reports.get(method);
    int index = report == null ? division : report.origins().get(division);
    LoopOutline loop = code.loopAround(division);
    long ticket = tickets.getOrDefault(loop, 0L);
    boolean wanted =
        index >= 0 && code.byVariables().get(division) && (host == null || host.allowsLiveSites());
    Reason obstacle = wanted ? obstacle(method, division, operation, growth) : null;
    SiteCode unnumbered =
        SiteCode.of(
            operation,
            Surroundings.of(code, requireNonNull(besideReductions.get(method)), division));
    int number = SiteReport.NONE;
    if (wanted && obstacle == null) {
      number = host == null ? SiteReport.UNDER_AGENT : host.newSite(unnumbered, operation, ticket);
      obstacle = number == SiteReport.NONE ? Reason.TOO_MANY_SITES : null;
      length += number == SiteReport.NONE ? 0 : growth;
    }
    if (report != null && index >= 0) {
      int loopNumber =
          ticket == 0
              ? SiteReport.NONE
              : host == null ? SiteReport.UNDER_AGENT : host.numberOf(ticket);
      String loopObstacle = loop == null ? code.loopObstacle(division) : loopObstacles.get(loop);
      verdicts.add(
          new Verdict(
              report,
              index,
              new SiteReport.Hooks(number, loopNumber, loopObstacle == null ? "" : loopObstacle),
              obstacle));
    }
    return number < 0 ? null : unnumbered.numbered(number);
  }

  private @Nullable Reason obstacle(int method, int division, DivisionKind operation, int growth) {
    if (operation.isCall() && scan.methods().get(method).mayBeQuoted().get(division)) {
      return Reason.NULL_MESSAGE;
    } else if (operation.since() > settings.target().release() && host != null) {
      return Reason.RELEASE_TOO_OLD;
    }
    return obstacleToGrowth(method, growth, methodWithLoop != method);
  }

  private @Nullable Reason obstacleToGrowth(int method, int growth, boolean staysSmall) {
    MethodScan code = scan.methods().get(method);
    if (method != currentMethod) {
      currentMethod = method;
      length = code.codeLength();
    }
    int limit =
        staysSmall && length <= Jit.SMALL_BYTES
            ? Jit.SMALL_BYTES
            : code.codeLength() + Jit.room(code.codeLength());
    if (recursive.get(method)) {
      return Reason.RECURSIVE_METHOD;
    } else if (length + 3 * code.switches() + growth > limit) {
      return code.codeLength() <= Jit.INLINED_BYTES
          ? Reason.INLINING_LIMIT
          : Reason.METHOD_TOO_LARGE;
    }
    return host == null || host.resolves(host.hook()) ? null : Reason.LOADER_REFUSES;
  }
}
