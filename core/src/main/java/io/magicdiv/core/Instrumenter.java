package io.magicdiv.core;

import io.magicdiv.core.analysis.Budget;
import io.magicdiv.core.analysis.Fingerprint;
import io.magicdiv.core.analysis.MethodFacts;
import io.magicdiv.core.analysis.Owner;
import io.magicdiv.core.analysis.Site;
import io.magicdiv.core.analysis.SiteFacts;
import io.magicdiv.core.analysis.UnsupportedFlowException;
import io.magicdiv.core.classfile.ClassScan;
import io.magicdiv.core.classfile.MalformedClassException;
import io.magicdiv.core.emission.ClassEditor;
import io.magicdiv.core.emission.ProbeEmitter;
import io.magicdiv.core.profile.SiteKey;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes a class report its divisions by variables to a recorder, and changes nothing else. */
public final class Instrumenter {
  /** Hands out the numbers under which sites report. */
  public interface Registry {
    int register(SiteKey site);
  }

  private final String recorder;
  private final Registry registry;

  /** Creates an instrumenter; {@link ProbeEmitter} says what {@code recorder} must offer. */
  public Instrumenter(Class<?> recorder, Registry registry) {
    this.recorder = recorder.getName().replace('.', '/');
    this.registry = registry;
  }

  /** Returns the instrumented class, or null if it has nothing to record. */
  public byte @Nullable [] instrument(byte[] bytes, ClassScan scan) throws MalformedClassException {
    if (scan.refusal() != null || scan.hasUnknownCodeAttribute()) {
      return null;
    }
    BitSet wanted = scan.methodsThatDivide(false);
    Budget budget = new Budget();
    ClassEditor editor = new ClassEditor(bytes, wanted);
    Owner owner = new Owner(editor.type());
    BitSet changed = new BitSet();
    for (int position = wanted.nextSetBit(0);
        position >= 0;
        position = wanted.nextSetBit(position + 1)) {
      MethodNode method = editor.type().methods.get(position);
      int codeLength = scan.methods().get(position).codeLength();
      changed.set(position, instrument(editor.type(), owner, budget, method, codeLength));
    }
    return changed.isEmpty() ? null : editor.write(changed, false);
  }

  private boolean instrument(
      ClassNode type, Owner owner, Budget budget, MethodNode method, int codeLength)
      throws MalformedClassException {
    List<Site> sites = Site.in(method);
    if (Limits.isTooLarge(method, codeLength + sites.size() * ProbeEmitter.BYTES_PER_SITE)) {
      return false;
    }
    MethodFacts facts;
    try {
      facts = new MethodFacts(owner, method, budget);
    } catch (UnsupportedFlowException | Budget.ExhaustedException e) {
      return false;
    }
    String fingerprint = Fingerprint.of(method);
    String className = type.name.replace('/', '.');
    Map<SiteFacts, Integer> numbers = new LinkedHashMap<>();
    for (Site site : sites) {
      SiteFacts known = facts.of(site);
      // The second of a pair is part of the same machine division.
      if (known != null && known.literalDivisor() == null && !known.followsPartner()) {
        numbers.put(
            known,
            registry.register(
                new SiteKey(className, method.name, method.desc, site.index(), fingerprint)));
      }
    }
    if (numbers.isEmpty()) {
      return false;
    }
    new ProbeEmitter(type, method, recorder).emit(facts, numbers);
    return true;
  }
}
