package io.magicdiv.core;

import io.magicdiv.core.expr.Rounding;
import io.magicdiv.core.loop.MethodFacts;
import io.magicdiv.core.loop.SiteFacts;
import io.magicdiv.core.lower.ClassEditor;
import io.magicdiv.core.lower.ProbeEmitter;
import io.magicdiv.core.profile.SiteKey;
import io.magicdiv.core.scan.ClassScan;
import io.magicdiv.core.scan.MalformedClassException;
import io.magicdiv.core.scan.MethodScan;
import io.magicdiv.core.ssa.Budget;
import io.magicdiv.core.ssa.EnclosingClass;
import io.magicdiv.core.ssa.Fingerprint;
import io.magicdiv.core.ssa.Site;
import io.magicdiv.core.ssa.SsaMethod;
import io.magicdiv.core.ssa.UnsupportedFlowException;
import io.magicdiv.core.target.Jit;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes a class report the divisions that could gain to a recorder, and changes nothing else. */
public final class Instrumenter {

  private final String recorder;

  /**
   * Creates an instrumenter; {@link ProbeEmitter} says what the class with this internal name must
   * offer.
   */
  public Instrumenter(String recorder) {
    this.recorder = recorder;
  }

  /** Returns whether the class can be recorded at all. */
  public boolean accepts(ClassScan scan) {
    return !scan.marked() && !scan.hasUnknownCodeAttribute() && scan.refusal() == null;
  }

  /**
   * Returns the instrumented class, or null if it has nothing to record.
   *
   * @param compiled the class as the compiler wrote it, by whose methods' hashes a profile names
   *     its sites; or {@code bytes}
   */
  public byte @Nullable [] instrument(byte[] bytes, ClassScan scan, byte[] compiled)
      throws MalformedClassException {
    try {
      return addProbes(bytes, scan, compiled);
    } catch (RuntimeException | AssertionError e) {
      AsmFailures.blameInput(e);
      throw e;
    }
  }

  private byte @Nullable [] addProbes(byte[] bytes, ClassScan scan, byte[] compiled)
      throws MalformedClassException {

    BitSet wanted = new BitSet();
    for (int position = 0; position < scan.methods().size(); position++) {
      wanted.set(position, scan.methods().get(position).isWorthRecording());
    }
    Budget budget = new Budget();
    ClassEditor editor = new ClassEditor(bytes, wanted);
    EnclosingClass owner = new EnclosingClass(editor.type());
    BitSet changed = new BitSet();
    Map<String, MethodNode> originals = new HashMap<>();
    for (MethodNode original :
        (compiled == bytes ? editor.type() : ClassEditor.whole(compiled)).methods) {
      originals.put(original.name + original.desc, original);
    }
    for (int position = wanted.nextSetBit(0);
        position >= 0;
        position = wanted.nextSetBit(position + 1)) {
      MethodNode method = editor.type().methods.get(position);
      MethodNode original = originals.getOrDefault(method.name + method.desc, method);
      String fingerprint =
          Fingerprint.of(Site.in(original).size() == Site.in(method).size() ? original : method);
      changed.set(
          position,
          instrument(
              editor.type(), owner, budget, method, scan.methods().get(position), fingerprint));
    }
    return changed.isEmpty() ? null : editor.write(changed, false);
  }

  private boolean instrument(
      ClassNode type,
      EnclosingClass owner,
      Budget budget,
      MethodNode method,
      MethodScan raw,
      String fingerprint)
      throws MalformedClassException {
    List<Site> sites = Site.in(method);
    if (raw.codeLength() + sites.size() * ProbeEmitter.BYTES_PER_SITE > Jit.COMPILED_BYTES) {
      return false;
    }
    MethodFacts facts;
    try {
      budget.startMethod();
      facts = new MethodFacts(new SsaMethod(owner, method, budget), Set.of());
    } catch (UnsupportedFlowException | Budget.ExhaustedException e) {
      return false;
    }
    String className = type.name.replace('/', '.');
    Map<SiteFacts, String> labels = new LinkedHashMap<>();
    for (Site site : sites) {
      SiteFacts known = facts.of(site.instruction());
      // The second of a pair is part of the same machine division.
      if (known != null && mayGain(known) && !known.followsPartner()) {

        SiteKey key = new SiteKey(className, method.name, method.desc, site.index(), fingerprint);
        labels.put(known, key.toText());
      }
    }
    if (labels.isEmpty()) {

      return false;
    }
    new ProbeEmitter(type, method, recorder).emit(facts.ssa(), labels);
    return true;
  }

  /**
   * Other divisions by literals are as fast as they can be, and counting them would only slow the
   * run.
   */
  private static boolean mayGain(SiteFacts site) {
    Long literal = site.literalDivisor();
    return literal == null
        || Long.bitCount(literal) > 1
            && (site.loop() != null || site.operation().rounding() == Rounding.UNSIGNED);
  }
}
