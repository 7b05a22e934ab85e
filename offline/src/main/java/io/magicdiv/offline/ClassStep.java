package io.magicdiv.offline;

import io.magicdiv.core.ClassFilter;
import io.magicdiv.core.ClassPattern;
import io.magicdiv.core.Outcome;
import io.magicdiv.core.Rewriter;
import io.magicdiv.core.Settings;
import io.magicdiv.core.SiteReport;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.strategy.Gain;
import io.magicdiv.core.strategy.Reason;
import io.magicdiv.core.target.Jit;
import io.magicdiv.formats.FileProblem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rewrites one class's bytes, wherever they come from, and tells the observer. */
public final class ClassStep {
  /** Far above any compiler's output, and small enough to hold in memory a few times over. */
  static final long MAX_CLASS_MEGABYTES = 32;

  private final Settings settings;
  private final Rewriter rewriter;
  private final ClassFilter filter;
  private final Observer observer;
  private final ProfileMatch match;
  private final List<ClassPattern> unmatched = new ArrayList<>();
  private final Map<Integer, Long> gainingByRelease = new TreeMap<>();
  private final Set<String> alreadyRewritten = new TreeSet<>();

  public ClassStep(Settings settings, ClassFilter filter, Observer observer) {
    this.rewriter = new Rewriter(settings, filter);
    this.filter = filter;
    this.observer = observer;
    this.settings = settings;
    this.match = new ProfileMatch(settings.profile());
    unmatched.addAll(filter.includes());
    unmatched.addAll(filter.excludes());
    // The default is no mistake of the user's, even if there are no classes.
    unmatched.removeIf(pattern -> pattern.text().equals("*"));
  }

  /**
   * Returns a line for each pattern that has matched none of the classes so far, and for each way
   * in which the profile misses them.
   */
  public List<String> warnings() {
    return Stream.concat(
            unmatched.stream()
                .map(pattern -> "the pattern '" + pattern.text() + "' matched no class"),
            match.problems().stream())
        .toList();
  }

  /** Returns a sentence for each newer release that would gain more on the classes so far. */
  public List<String> releaseAdvice() {
    return gainingByRelease.entrySet().stream()
        .map(
            entry ->
                "If the code will run only on Java "
                    + entry.getKey()
                    + " or later, release "
                    + entry.getKey()
                    + " gains more at "
                    + Words.count(entry.getValue(), "division")
                    + ".")
        .toList();
  }

  /**
   * Plans the class again for each release that brings better sequences, and counts what the oldest
   * such adds.
   */
  private void tryNewerReleases(byte[] bytes, ClassScan scan, List<SiteReport> sites)
      throws MalformedClassException {
    int[] best = sites.stream().mapToInt(ClassStep::rank).toArray();
    boolean worthTrying =
        scan.needsAnalysis(false)
            || sites.stream().anyMatch(site -> site.reason() == Reason.RELEASE_TOO_OLD);
    for (int release : worthTrying ? Jit.RELEASES_THAT_GAIN : List.<Integer>of()) {
      if (release > Math.max(scan.release(), settings.target().release())) {
        List<SiteReport> newer =
            new Rewriter(
                    new Settings(
                        settings.target().atLeast(release), settings.profile(), settings.checked()),
                    filter)
                .rewrite(bytes, scan, null, true)
                .sites();
        for (int index = 0; index < Math.min(best.length, newer.size()); index++) {
          if (rank(newer.get(index)) < best[index]) {
            best[index] = rank(newer.get(index));
            gainingByRelease.merge(release, 1L, Long::sum);
          }
        }
      }
    }
  }

  private static int rank(SiteReport site) {
    return site.plan() == null ? Gain.values().length : site.plan().gain().ordinal();
  }

  /** Returns the names of the classes that came in rewritten, whatever the filter says of them. */
  public Set<String> alreadyRewritten() {
    return Collections.unmodifiableSet(alreadyRewritten);
  }

  Observer observer() {
    return observer;
  }

  static void checkSize(Object place, long size) throws FileProblem {
    if (size > MAX_CLASS_MEGABYTES << 20) {
      throw new FileProblem(
          place, "larger than the limit of " + MAX_CLASS_MEGABYTES + " MB for a class");
    }
  }

  /**
   * Returns the new bytes, or null if the class stays as it is; as it does if it cannot be read.
   */
  byte @Nullable [] rewrite(String place, byte[] bytes) {
    try {
      return rewriteOrRefuse(place, bytes);
    } catch (MalformedClassException e) {
      observer.untouched(place, String.valueOf(e.getMessage()));
      return null;
    }
  }

  byte @Nullable [] rewriteOrRefuse(String place, byte[] bytes) throws MalformedClassException {
    ClassScan scan = ClassScan.of(bytes);
    boolean included = scan.isTooNew() || isIncluded(ClassScan.nameOf(bytes), scan);
    String refusal = scan.refusal();
    if (included && refusal != null) {
      observer.untouched(place, refusal);
    }
    if (!included || refusal != null) {
      return null;
    }

    Outcome outcome;
    try {
      outcome = rewriter.rewrite(bytes, scan, null, true);
      tryNewerReleases(bytes, scan, outcome.sites());
    } catch (RuntimeException e) {
      observer.untouched(place, "internal error: " + e);
      return null;
    }
    outcome.sites().forEach(match::add);
    observer.classDone(outcome.sites());
    return outcome.rewritten();
  }

  private boolean isIncluded(String name, ClassScan scan) {
    unmatched.removeIf(pattern -> pattern.matches(name));
    if (scan.marked()) {
      alreadyRewritten.add(name);
    }
    return filter.accepts(name);
  }
}
