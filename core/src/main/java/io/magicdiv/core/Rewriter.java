package io.magicdiv.core;

import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.scan.MethodScan;
import io.magicdiv.core.scan.Recursion;
import io.magicdiv.core.strategy.Reason;
import io.magicdiv.core.target.Architecture;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the divisions of a class, in two passes. {@link InPlacePass} analyses methods and puts
 * faster code into them. {@link HookPass} needs no analysis: it makes what is left call the agent.
 * Ahead of time the first does all the work, and under the agent nearly always the second.
 *
 * <p>It keeps no state, so threads can share one.
 */
public final class Rewriter {
  private final Settings settings;

  private final ClassFilter filter;

  public Rewriter(Settings settings) {
    this(settings, ClassFilter.ALL);
  }

  /**
   * Creates a rewriter for the classes that the filter accepts. It may name a library that is
   * spared otherwise.
   */
  public Rewriter(Settings settings, ClassFilter filter) {
    this.settings = settings;
    this.filter = filter;
  }

  /**
   * Rewrites a class ahead of time, and reports on every division in it. One that its scan refuses
   * has none.
   */
  public Outcome rewrite(byte[] bytes) throws MalformedClassException {
    return rewrite(bytes, ClassScan.of(bytes), null, true);
  }

  /**
   * Rewrites a class that has been scanned.
   *
   * @param host where the class is being loaded, or null ahead of time
   * @param analysesAll whether to analyse and report every method that divides, as a profile or a
   *     report needs
   */
  public Outcome rewrite(byte[] bytes, ClassScan scan, @Nullable Host host, boolean analysesAll)
      throws MalformedClassException {
    if (scan.refusal() != null) {
      return new Outcome(null, List.of());
    }
    try {
      return runPasses(bytes, scan, host, analysesAll);
    } catch (RuntimeException | AssertionError e) {
      AsmFailures.blameInput(e);
      throw e;
    }
  }

  private Outcome runPasses(byte[] bytes, ClassScan scan, @Nullable Host host, boolean analysesAll)
      throws MalformedClassException {
    Settings forClass =
        new Settings(
            settings.target().atLeast(scan.release()), settings.profile(), settings.checked());
    Reason obstacle = obstacle(scan);
    BitSet wanted = new BitSet();
    BitSet mayGrow = new BitSet();
    for (int position = 0; position < scan.methods().size(); position++) {
      MethodScan method = scan.methods().get(position);
      wanted.set(
          position,
          analysesAll
              ? method.divides()
              : method.needsAnalysis(host != null && host.allowsLiveSites()));
      mayGrow.set(position, wanted.get(position) || method.mayCallHooks());
    }
    BitSet recursive = mayGrow.isEmpty() ? mayGrow : Recursion.among(mayGrow, bytes, scan);
    Map<Integer, MethodReport> reports = new LinkedHashMap<>();
    byte[] edited =
        wanted.isEmpty()
            ? null
            : new InPlacePass(bytes, scan, wanted, recursive, forClass, host)
                .run(obstacle, reports);
    byte[] hooked =
        obstacle != null
            ? null
            : new HookPass(
                    edited == null ? bytes : edited,
                    edited == null ? scan : ClassScan.of(edited),
                    recursive,
                    forClass,
                    host,
                    reports)
                .run();
    List<SiteReport> sites = new ArrayList<>();
    for (MethodReport method : reports.values()) {
      sites.addAll(method.sites());
    }
    return new Outcome(hooked == null ? edited : hooked, sites);
  }

  private @Nullable Reason obstacle(ClassScan scan) {
    if (scan.marked() || scan.hooked()) {
      return Reason.ALREADY_REWRITTEN;
    } else if (filter.sparesAsCryptography(scan.name())) {
      return Reason.CRYPTOGRAPHY;
    } else if (settings.target().isDebugged()) {
      return Reason.DEBUGGER;
    } else if (scan.hasUnknownCodeAttribute()) {
      return Reason.UNKNOWN_ATTRIBUTE;
    } else if (settings.target().architecture() == Architecture.OTHER) {
      return Reason.UNSUPPORTED_ARCHITECTURE;
    }
    return settings.target().optimises() ? null : Reason.NO_OPTIMISING_JIT;
  }
}
