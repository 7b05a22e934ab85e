package io.magicdiv.core;

import io.magicdiv.core.analysis.Budget;
import io.magicdiv.core.analysis.Owner;
import io.magicdiv.core.classfile.ClassScan;
import io.magicdiv.core.classfile.MalformedClassException;
import io.magicdiv.core.classfile.MethodScan;
import io.magicdiv.core.emission.ClassEditor;
import io.magicdiv.core.planning.MethodPlanner;
import io.magicdiv.core.planning.Reason;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/** Rewrites the divisions of a class. It keeps no state, so threads can share one. */
public final class Rewriter {
  private final Settings settings;

  public Rewriter(Settings settings) {
    this.settings = settings;
  }

  /** Rewrites a class and reports on every division in it. One that its scan refuses has none. */
  public Outcome rewrite(byte[] bytes) throws MalformedClassException {
    return rewrite(bytes, ClassScan.of(bytes), false, Host.OFFLINE);
  }

  /**
   * Rewrites a class that has been scanned.
   *
   * @param promisingOnly whether to spare methods that only a profile or a live site can improve
   *     the analysis, and leave them unreported
   */
  public Outcome rewrite(byte[] bytes, ClassScan scan, boolean promisingOnly, Host host)
      throws MalformedClassException {
    if (scan.refusal() != null) {
      return new Outcome(null, List.of());
    }
    BitSet wanted = scan.methodsThatDivide(promisingOnly);
    Map<Integer, MethodRewrite> methods = new LinkedHashMap<>();
    byte[] rewritten =
        wanted.isEmpty() ? null : applyPlans(bytes, scan, wanted, new BitSet(), host, methods);
    if (obstacle(scan) == null && (host == Host.OFFLINE || host.hook() != null)) {
      int release = Math.max(settings.target().release(), scan.release());
      byte[] live =
          new LivePass(rewritten == null ? scan : ClassScan.of(rewritten), methods, host, release)
              .run(rewritten == null ? bytes : rewritten);
      rewritten = live == null ? rewritten : live;
    }
    List<SiteReport> sites = new ArrayList<>();
    for (MethodRewrite method : methods.values()) {
      sites.addAll(method.reports());
    }
    return new Outcome(rewritten, sites);
  }

  /**
   * Plans the wanted methods, the {@code lean} ones with less code, and puts them in {@code
   * methods}.
   */
  private byte @Nullable [] applyPlans(
      byte[] bytes,
      ClassScan scan,
      BitSet wanted,
      BitSet lean,
      Host host,
      Map<Integer, MethodRewrite> methods)
      throws MalformedClassException {
    ClassEditor editor = new ClassEditor(bytes, wanted);
    ClassNode type = editor.type();
    Owner owner = new Owner(type);
    Budget budget = new Budget();
    Reason obstacle = obstacle(scan);
    for (int position = wanted.nextSetBit(0);
        position >= 0;
        position = wanted.nextSetBit(position + 1)) {
      MethodRewrite method =
          new MethodRewrite(
              type, type.methods.get(position), scan.methods().get(position), settings);
      method.run(owner, budget, scan.release(), lean.get(position), obstacle);
      method.vetoUnlessResolvedBy(host);
      methods.put(position, method);
    }
    byte[] rewritten = writeWithinLimits(editor, methods);
    BitSet tooBulky = new BitSet();
    for (Map.Entry<Integer, MethodRewrite> method : methods.entrySet()) {
      tooBulky.set(method.getKey(), method.getValue().shouldBeLean());
    }
    if (tooBulky.isEmpty()) {
      return rewritten;
    }
    tooBulky.or(lean);
    return applyPlans(bytes, scan, wanted, tooBulky, host, methods);
  }

  private @Nullable Reason obstacle(ClassScan scan) {
    if (scan.marked()) {
      return Reason.ALREADY_REWRITTEN;
    }
    return scan.hasUnknownCodeAttribute()
        ? Reason.UNKNOWN_ATTRIBUTE
        : MethodPlanner.obstacle(settings.target());
  }

  /** A method's length is known only once it is written, so this writes until none is too long. */
  private static byte @Nullable [] writeWithinLimits(
      ClassEditor editor, Map<Integer, MethodRewrite> methods) throws MalformedClassException {
    while (true) {
      BitSet changed = new BitSet();
      for (Map.Entry<Integer, MethodRewrite> method : methods.entrySet()) {
        changed.set(method.getKey(), method.getValue().isChanged());
      }
      if (changed.isEmpty()) {
        return null;
      }
      byte[] written = editor.write(changed, true);
      List<MethodScan> lengths = written == null ? null : ClassScan.of(written).methods();
      boolean vetoed = false;
      for (Map.Entry<Integer, MethodRewrite> method : methods.entrySet()) {
        vetoed |=
            lengths == null
                ? method.getValue().veto(Reason.CONSTANT_POOL_FULL)
                : method.getValue().vetoIfTooLong(lengths.get(method.getKey()).codeLength());
      }
      if (!vetoed) {
        return written;
      }
    }
  }
}
