package io.magicdiv.core;

import io.magicdiv.core.analysis.Operation;
import io.magicdiv.core.classfile.ClassScan;
import io.magicdiv.core.classfile.MalformedClassException;
import io.magicdiv.core.classfile.MethodScan;
import io.magicdiv.core.emission.LiveEmitter;
import io.magicdiv.core.planning.Reason;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;

/**
 * Makes a class's remaining divisions by variables live, as far as its methods have room to grow.
 */
final class LivePass implements LiveEmitter.Numbering {
  private final ClassScan scan;
  private final Map<Integer, MethodRewrite> analysed;
  private final Host host;
  private final int release;
  private final List<Verdict> verdicts = new ArrayList<>();
  private int currentMethod = -1;
  private int[] candidates = {};
  private int room;

  /** A site's number, or why it has none. */
  private record Verdict(MethodRewrite method, int site, int number, @Nullable Reason obstacle) {}

  /**
   * Creates the pass over a class with the given scan, some of whose methods have been analysed.
   */
  LivePass(ClassScan scan, Map<Integer, MethodRewrite> analysed, Host host, int release) {
    this.scan = scan;
    this.analysed = analysed;
    this.host = host;
    this.release = release;
  }

  /**
   * Returns the new class, or null if it stays as it is. Ahead of time, this only notes what the
   * agent would do.
   */
  byte @Nullable [] run(byte[] bytes) throws MalformedClassException {
    BitSet methods = scan.methodsThatDivideByVariables();
    byte[] result = null;
    boolean poolIsFull = false;
    try {
      result =
          methods.isEmpty()
              ? null
              : LiveEmitter.insert(bytes, methods, String.valueOf(host.hook()), this);
    } catch (ClassTooLargeException e) {
      poolIsFull = true;
    } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
      throw new MalformedClassException("unreadable class file: " + e);
    }
    for (Verdict verdict : verdicts) {
      List<SiteReport> reports = verdict.method.reports();
      Reason obstacle = poolIsFull ? Reason.CONSTANT_POOL_FULL : verdict.obstacle;
      SiteReport report = reports.get(verdict.site);
      if (obstacle == null) {
        reports.set(verdict.site, report.madeLive(verdict.number));
      } else if (host != Host.OFFLINE || obstacle == Reason.TABLE_INDEX) {
        reports.set(verdict.site, report.notLive(obstacle));
      }
    }
    return result;
  }

  @Override
  public int number(int method, int division, Operation operation) {
    MethodScan code = scan.methods().get(method);
    MethodRewrite rewrite = analysed.get(method);
    if (method != currentMethod) {
      currentMethod = method;
      candidates = rewrite == null ? candidates : rewrite.liveCandidates();
      room =
          (code.codeLength() <= Limits.INLINED ? Limits.INLINED : Limits.COMPILED)
              - code.codeLength()
              - 3 * code.switches();
    }
    if (!code.byVariables().get(division) || rewrite != null && candidates[division] < 0) {
      return -1;
    }
    Reason obstacle =
        code.tableIndexes().get(division) ? Reason.TABLE_INDEX : obstacle(code, operation);
    int number = SiteReport.WOULD_BE_LIVE;
    if (obstacle == null && host != Host.OFFLINE) {
      number = host.newSite();
      obstacle = number < 0 ? Reason.TOO_MANY_SITES : null;
    }
    room -= obstacle == null ? LiveEmitter.growth(operation) : 0;
    if (rewrite != null) {
      verdicts.add(new Verdict(rewrite, candidates[division], number, obstacle));
    }
    return number;
  }

  private @Nullable Reason obstacle(MethodScan code, Operation operation) {
    if (operation.since() > release) {
      return Reason.RELEASE_TOO_OLD;
    } else if (LiveEmitter.growth(operation) > room) {
      return code.codeLength() <= Limits.INLINED ? Reason.INLINING_LIMIT : Reason.METHOD_TOO_LARGE;
    }
    return host.resolves(String.valueOf(host.hook())) ? null : Reason.LOADER_REFUSES;
  }
}
