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
    return rewrite(bytes, ClassScan.of(bytes), false);
  }

  /**
   * Rewrites a class that has been scanned.
   *
   * @param promisingOnly whether to pass over, unreported, methods that only a profile could
   *     improve
   */
  public Outcome rewrite(byte[] bytes, ClassScan scan, boolean promisingOnly)
      throws MalformedClassException {
    BitSet wanted = scan.methodsThatDivide(promisingOnly);
    return wanted.isEmpty() || scan.refusal() != null
        ? new Outcome(null, List.of())
        : rewrite(bytes, scan, wanted, new BitSet());
  }

  /** Rewrites the wanted methods; the {@code lean} ones with less code. */
  private Outcome rewrite(byte[] bytes, ClassScan scan, BitSet wanted, BitSet lean)
      throws MalformedClassException {
    ClassEditor editor = new ClassEditor(bytes, wanted);
    ClassNode type = editor.type();
    Owner owner = new Owner(type);
    Budget budget = new Budget();
    Reason obstacle = obstacle(scan);
    Map<Integer, MethodRewrite> methods = new LinkedHashMap<>();
    for (int position = wanted.nextSetBit(0);
        position >= 0;
        position = wanted.nextSetBit(position + 1)) {
      int codeLength = scan.methods().get(position).codeLength();
      MethodRewrite method =
          new MethodRewrite(type, type.methods.get(position), codeLength, settings);
      method.run(owner, budget, scan.release(), lean.get(position), obstacle);
      methods.put(position, method);
    }
    byte[] rewritten = writeWithinLimits(editor, methods);
    List<SiteReport> sites = new ArrayList<>();
    BitSet tooBulky = new BitSet();
    for (Map.Entry<Integer, MethodRewrite> method : methods.entrySet()) {
      sites.addAll(method.getValue().reports());
      tooBulky.set(method.getKey(), method.getValue().shouldBeLean());
    }
    if (tooBulky.isEmpty()) {
      return new Outcome(rewritten, sites);
    }
    tooBulky.or(lean);
    return rewrite(bytes, scan, wanted, tooBulky);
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
